"""A Thirteen Cards hand as messages."""

from collections.abc import Sequence

from cardroom_games._native import encoded_poker_hand
from cardroom_games.interface import Options
from cardroom_games.thirteen import scoring
from cardroom_games.thirteen.rows import Rows
from cardroom_games.thirteen.suggestions import suggest
from cardroom_games.views import card_field
from cardroom_proto.v1 import thirteen_pb2 as pb
from cardroom_proto.v1.game_pb2 import PrivateView, PublicView
from cardroom_proto.wire import field, number

_cards = card_field(pb.ThirteenPrivateView.CARDS_FIELD_NUMBER)
_PUBLIC_ARM = PublicView.THIRTEEN_FIELD_NUMBER
_PRIVATE_ARM = PrivateView.THIRTEEN_FIELD_NUMBER
_SEAT_COUNT = pb.ThirteenPublicView.SEAT_COUNT_FIELD_NUMBER
_ARRANGEMENT = pb.ThirteenPublicView.ARRANGEMENTS_FIELD_NUMBER
_MAY_ARRANGE = pb.ThirteenPrivateView(may_arrange=True).SerializeToString()
_CHOSEN = pb.ThirteenPrivateView.CHOSEN_FIELD_NUMBER
_SUGGESTION = pb.ThirteenPrivateView.SUGGESTIONS_FIELD_NUMBER
_FRONT = pb.ThirteenArrangement.FRONT_FIELD_NUMBER
_MIDDLE = pb.ThirteenArrangement.MIDDLE_FIELD_NUMBER
_BACK = pb.ThirteenArrangement.BACK_FIELD_NUMBER


def public_view(seats: int, shown: Sequence[Rows]) -> bytes:
    arrangements = [field(_ARRANGEMENT, _encoded(rows)) for rows in shown]
    return field(_PUBLIC_ARM, number(_SEAT_COUNT, seats), *arrangements)


def arranging_view(hand: int, options: Options) -> bytes:
    suggestions = [field(_SUGGESTION, _encoded(rows)) for rows in suggest(hand, options)]
    return field(_PRIVATE_ARM, _cards(hand), _MAY_ARRANGE, *suggestions)


def arranged_view(rows: Rows) -> bytes:
    return field(_PRIVATE_ARM, _cards(sum(rows)), field(_CHOSEN, _encoded(rows)))


def explanation(
    arrangements: Sequence[Rows], options: Options, stake_cents: int
) -> pb.ThirteenExplanation:
    """All but `winning_seats`."""
    comparisons = scoring.compare(arrangements, options)
    home_run = scoring.home_run_seat(comparisons, options)
    explained = pb.ThirteenExplanation(home_run_seat=home_run)
    for rows in arrangements:
        explained.arrangements.add().MergeFromString(_encoded(rows))
    for comparison in comparisons:
        points = comparison.points(home_run)
        front, middle, back = (
            pb.ThirteenExplanation.Row(winner_seat=winner, bonus=bonus)
            for winner, bonus in comparison.rows
        )
        explained.comparisons.add(
            seat=comparison.seat,
            other_seat=comparison.other,
            front=front,
            middle=middle,
            back=back,
            shooter_seat=comparison.shooter,
            doubled=comparison.doubled(home_run),
            points=points,
            cents=points * stake_cents,
        )
    return explained


def _encoded(rows: Rows) -> bytes:
    front, middle, back = map(encoded_poker_hand, rows)
    return field(_FRONT, front) + field(_MIDDLE, middle) + field(_BACK, back)
