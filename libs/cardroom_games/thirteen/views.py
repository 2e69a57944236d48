"""A Thirteen Cards hand as messages."""

from collections.abc import Sequence

from cardroom_cards import cards_in
from cardroom_games.interface import Options
from cardroom_games.poker import describe
from cardroom_games.thirteen import scoring
from cardroom_games.thirteen.rows import Rows
from cardroom_games.thirteen.suggestions import suggest
from cardroom_games.views import CardField
from cardroom_proto.v1 import thirteen_pb2 as pb
from cardroom_proto.v1.game_pb2 import PrivateView

_CARDS = CardField(pb.ThirteenPrivateView, "cards")


def arranging_view(hand: int, options: Options) -> PrivateView:
    view = PrivateView()
    _CARDS.fill(view.thirteen, cards_in(hand))
    view.thirteen.may_arrange = True
    for rows in suggest(hand, options):
        _describe(view.thirteen.suggestions.add(), rows)
    return view


def arranged_view(rows: Rows) -> PrivateView:
    view = PrivateView()
    _CARDS.fill(view.thirteen, cards_in(sum(rows)))
    _describe(view.thirteen.chosen, rows)
    return view


def explanation(
    arrangements: Sequence[Rows], options: Options, stake_cents: int
) -> pb.ThirteenExplanation:
    """All but `winning_seats`."""
    comparisons = scoring.compare(arrangements, options)
    home_run = scoring.home_run_seat(comparisons, options)
    explained = pb.ThirteenExplanation(home_run_seat=home_run)
    for rows in arrangements:
        _describe(explained.arrangements.add(), rows)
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


def _describe(message: pb.ThirteenArrangement, rows: Rows) -> None:
    describe(message.front, rows.front)
    describe(message.middle, rows.middle)
    describe(message.back, rows.back)
