"""One seat's points at many tables. The game's own scoring is too slow for playouts."""

from collections.abc import Sequence
from typing import NamedTuple

from cardroom_evaluator import category
from cardroom_games.interface import Options
from cardroom_games.thirteen.scoring import SHOOT_POINTS, row_bonuses

Keys = tuple[int, int, int]
"""Of the front, the middle and the back."""


class _Rival(NamedTuple):
    keys: Keys
    worths: list[int]  # the points for winning each row
    may_run_home: bool  # beating this seat as well would be a home run


class Scorer:
    def __init__(self, tables: Sequence[Sequence[Keys]], options: Options) -> None:
        """Each table lists the other seats' rows."""
        self._bonuses = row_bonuses(options)
        self._by_back_row = options["home_run"] == "back_row"
        self._tables = [
            [
                _Rival(keys, self._worths(keys), sum(self._sweeps(keys, it) for it in table) == 2)
                for keys in table
            ]
            for table in tables
        ]

    def total_points(self, keys: Keys) -> int:
        """What these rows would win, summed over the tables."""
        front, middle, back = keys
        front_worth, middle_worth, back_worth = self._worths(keys)
        total = 0
        for table in self._tables:
            table_points = swept = 0
            for (its_front, its_middle, its_back), worths, may_run_home in table:
                shoots = front > its_front and middle > its_middle and back > its_back
                is_shot = front < its_front and middle < its_middle and back < its_back
                points = (
                    (front_worth if front > its_front else -worths[0] * (front < its_front))
                    + (middle_worth if middle > its_middle else -worths[1] * (middle < its_middle))
                    + (back_worth if back > its_back else -worths[2] * (back < its_back))
                    + SHOOT_POINTS * (shoots - is_shot)
                )
                swept += back > its_back if self._by_back_row else shoots
                is_swept = back < its_back if self._by_back_row else is_shot
                table_points += 2 * points if may_run_home and is_swept else points
            total += 2 * table_points if swept == 3 else table_points
        return total

    def _worths(self, keys: Keys) -> list[int]:
        rows = zip(self._bonuses, keys, strict=True)
        return [1 + bonuses.get(category(key), 0) for bonuses, key in rows]

    def _sweeps(self, keys: Keys, other: Keys) -> bool:
        """Whether one seat beats another in the way that counts toward a home run."""
        is_ahead_in_front = self._by_back_row or (keys[0] > other[0] and keys[1] > other[1])
        return is_ahead_in_front and keys[2] > other[2]
