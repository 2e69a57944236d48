"""Rows, bonuses, shoots, home runs and naturals."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from cardroom_evaluator import Category, category
from cardroom_games.interface import Options
from cardroom_games.options import is_on
from cardroom_games.poker import WHEELS
from cardroom_games.thirteen.naturals import Natural
from cardroom_games.thirteen.rows import Rows

WORST_LOSS_STAKES = {"standard": 56, "customary": 84}
SHOOT_POINTS = 3
_BACK_FLUSH_BONUS = 3
_HOME_RUN_SEATS = 4

Answer = Rows | Natural
"""What a seat set or declared."""

Bonuses = tuple[Mapping[Category, int], ...]
"""For the front, the middle and the back: what winning the row with each category adds."""

_BONUSES: dict[str, Bonuses] = {
    "standard": (
        {Category.THREE_OF_A_KIND: 1},
        {Category.FULL_HOUSE: 2, Category.FOUR_OF_A_KIND: 3, Category.STRAIGHT_FLUSH: 4},
        {Category.FOUR_OF_A_KIND: 2, Category.STRAIGHT_FLUSH: 3},
    ),
    "customary": (
        {Category.THREE_OF_A_KIND: 2},
        {Category.FULL_HOUSE: 1, Category.FOUR_OF_A_KIND: 7, Category.STRAIGHT_FLUSH: 9},
        {Category.FOUR_OF_A_KIND: 3, Category.STRAIGHT_FLUSH: 4},
    ),
}


class RowResult(NamedTuple):
    winner: int | None
    bonus: int


_TIE = RowResult(None, 0)


class Comparison(NamedTuple):
    seat: int
    other: int
    rows: tuple[RowResult, ...]

    @property
    def shooter(self) -> int | None:
        front, middle, back = self.rows
        return front.winner if front.winner == middle.winner == back.winner else None

    def doubled(self, home_run: int | None) -> bool:
        return home_run in (self.seat, self.other)

    def points(self, home_run: int | None) -> int:
        """What `seat` wins from `other`."""
        points = 0
        for winner, bonus in self.rows:
            if winner is not None:
                points += 1 + bonus if winner == self.seat else -1 - bonus
        if (shooter := self.shooter) is not None:
            points += SHOOT_POINTS if shooter == self.seat else -SHOOT_POINTS
        return 2 * points if self.doubled(home_run) else points


class NaturalComparison(NamedTuple):
    """Two seats of which at least one has declared."""

    seat: int
    other: int
    worth: int

    def points(self, home_run: int | None) -> int:
        """What `seat` wins from `other`. Nobody has a home run in a hand with a natural."""
        return self.worth


def row_bonuses(options: Options) -> Bonuses:
    front, middle, back = _BONUSES[options["bonuses"]]
    if is_on(options, "back_flush_bonus"):
        back = {**back, Category.FLUSH: _BACK_FLUSH_BONUS}
    return front, middle, back


def compare(answers: Sequence[Answer], options: Options) -> list[Comparison | NaturalComparison]:
    """Every two seats: row with row, unless either has declared."""
    wheel = WHEELS[options["wheel"]]
    keys = {seat: rows.keys(wheel) for seat, rows in enumerate(answers) if isinstance(rows, Rows)}
    bonuses = row_bonuses(options)

    def rows(seat: int, other: int) -> tuple[RowResult, ...]:
        results = []
        for key, other_key, bonus_of in zip(keys[seat], keys[other], bonuses, strict=True):
            winner, best = (seat, key) if key > other_key else (other, other_key)
            results.append(
                _TIE if key == other_key else RowResult(winner, bonus_of.get(category(best), 0))
            )
        return tuple(results)

    return [
        Comparison(seat, other, rows(seat, other))
        if seat in keys and other in keys
        else NaturalComparison(seat, other, _natural_points(answers[seat], answers[other]))
        for seat, other in combinations(range(len(answers)), 2)
    ]


def _natural_points(*answers: Answer) -> int:
    worth, other_worth = (each.points if isinstance(each, Natural) else 0 for each in answers)
    if worth == other_worth:
        return 0
    return worth if worth > other_worth else -other_worth


def home_run_seat(
    comparisons: Sequence[Comparison | NaturalComparison], options: Options
) -> int | None:
    by_back_row = options["home_run"] == "back_row"
    by_rows = [each for each in comparisons if isinstance(each, Comparison)]
    winners = [each.rows[-1].winner if by_back_row else each.shooter for each in by_rows]
    # Only at a table of four, where nobody declares, are there three others' rows to beat.
    for seat in range(_HOME_RUN_SEATS):
        if winners.count(seat) == _HOME_RUN_SEATS - 1:
            return seat
    return None
