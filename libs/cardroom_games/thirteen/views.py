"""What the table and each seat see of a Thirteen Cards hand."""

from collections.abc import Sequence
from functools import cache

from cardroom_games.interface import Options
from cardroom_games.thirteen import scoring
from cardroom_games.thirteen.naturals import Natural, declarable
from cardroom_games.thirteen.scoring import Answer
from cardroom_games.thirteen.suggestions import suggest
from cardroom_games.views import by_rank, poker_hand
from cardroom_proto import encoded
from cardroom_proto.v1.game_pb2 import GameEvent


def revealed_event(shown: Sequence[encoded.ThirteenArrangement]) -> GameEvent:
    revealed = encoded.ThirteenEvent.Revealed(arrangements=shown)
    return encoded.GameEvent(thirteen=encoded.ThirteenEvent(revealed=revealed)).decode()


def public_view(seats: int, shown: Sequence[encoded.ThirteenArrangement]) -> encoded.PublicView:
    view = encoded.ThirteenPublicView(seat_count=seats, arrangements=shown)
    return encoded.PublicView(thirteen=view)


def arranging_view(hand: int, options: Options) -> encoded.PrivateView:
    natural = declarable(hand, options)
    view = encoded.ThirteenPrivateView(
        cards=by_rank(hand),
        may_arrange=True,
        suggestions=map(arrangement, suggest(hand, options)),
        declarable=arrangement(natural) if natural else None,
    )
    return encoded.PrivateView(thirteen=view)


def arranged_view(hand: int, answer: Answer) -> encoded.PrivateView:
    view = encoded.ThirteenPrivateView(cards=by_rank(hand), chosen=arrangement(answer))
    return encoded.PrivateView(thirteen=view)


def comparison(
    compared: scoring.Comparison | scoring.NaturalComparison,
    home_run: int | None,
    points: int,
    stake_cents: int,
) -> encoded.ThirteenExplanation.Comparison:
    payment = encoded.ThirteenExplanation.Comparison(
        seat=compared.seat, other_seat=compared.other, points=points, cents=points * stake_cents
    )
    if isinstance(compared, scoring.NaturalComparison):
        return encoded.ThirteenExplanation.Comparison(payment, declared=True)
    front, middle, back = map(_row, compared.rows)
    return encoded.ThirteenExplanation.Comparison(
        payment,
        front=front,
        middle=middle,
        back=back,
        shooter_seat=compared.shooter,
        doubled=compared.doubled(home_run),
    )


@cache
def _row(result: scoring.RowResult) -> encoded.ThirteenExplanation.Row:
    return encoded.ThirteenExplanation.Row(winner_seat=result.winner, bonus=result.bonus)


def arrangement(answer: Answer) -> encoded.ThirteenArrangement:
    if isinstance(answer, Natural):
        return encoded.ThirteenArrangement(
            arrangement(answer.rows), natural=answer.kind, natural_points=answer.points
        )
    front, middle, back = answer
    return encoded.ThirteenArrangement(
        front=poker_hand(front), middle=poker_hand(middle), back=poker_hand(back)
    )
