"""Players' values in one period, for one game or for all games together."""

from array import array
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardroom_leaderboard.counting.periods import Kind

ALL_GAMES = ""
PRIZES = "tournament prizes"  # in place of a game, since a saved aggregate can't gain a column
ABSENT = -(2**63)
# Added to an established rating, so that it ranks above every provisional one.
ESTABLISHED = 2**24

Numbers = NDArray[np.int32]  # of players, as `Roster` gives them
Values = NDArray[np.int64]


class Column(IntEnum):
    CHIPS_CENTS = 0
    PEOPLE_CHIPS_CENTS = 1
    SCORE = 2
    POINTS_HUNDREDTHS = 3
    PEOPLE_POINTS_HUNDREDTHS = 4
    RATING = 5
    PRIZES_CENTS = 6


_CHIPS = (Column.CHIPS_CENTS, Column.PEOPLE_CHIPS_CENTS)
_OVERALL_COLUMNS = (*_CHIPS, Column.SCORE)
_GAME_COLUMNS = (*_CHIPS, Column.POINTS_HUNDREDTHS, Column.PEOPLE_POINTS_HUNDREDTHS, Column.RATING)


def columns_of(game: str) -> tuple[Column, ...]:
    if game == PRIZES:
        return (Column.PRIZES_CENTS,)
    return _OVERALL_COLUMNS if game == ALL_GAMES else _GAME_COLUMNS


def aggregate_with(column: Column, game: str) -> str:
    """What stands for the game in the key of the aggregate that has a board's values."""
    return PRIZES if column is Column.PRIZES_CENTS else game


class AggregateKey(NamedTuple):
    kind: Kind
    period_id: str
    game: str


class Aggregate:
    """Flat arrays, since a million players have forty values each.

    Values take 32 bits until one needs more. The least that a cell can hold marks it as absent.
    """

    def __init__(self, game: str) -> None:
        self.columns = columns_of(game)
        self.changed: set[int] = set()  # since the last save
        # Told of each change: the player, the column, and the value before and after.
        self.watcher: Callable[[int, Column, int, int], None] | None = None
        self._offsets = {column: offset for offset, column in enumerate(self.columns)}
        self._starts = array("i")  # by player, where their row starts in `_cells`, or -1
        self._cells = array("i")
        self._absent = -(2**31)

    @property
    def size_bytes(self) -> int:
        return 4 * len(self._starts) + self._cells.itemsize * len(self._cells)

    def value(self, player: int, column: Column) -> int:
        start = self._starts[player] if player < len(self._starts) else -1
        cell = self._absent if start < 0 else self._cells[start + self._offsets[column]]
        return ABSENT if cell == self._absent else cell

    def record(self, player: int, entries: Iterable[tuple[Column, int]]) -> None:
        """A rating replaces the last one, and any other value is added."""
        start, rating = self._open_row(player), Column.RATING
        for column, amount in entries:
            index = start + self._offsets[column]
            if (old := self._cells[index]) == self._absent:
                old, new = ABSENT, amount
            else:
                new = amount if column is rating else old + amount
            if abs(new) >= -self._absent:
                self._widen()
            self._cells[index] = new
            if self.watcher is not None:
                self.watcher(player, column, old, new)
        self.changed.add(player)

    def players(self, among: range | None = None) -> Numbers:
        among = among or range(len(self._starts))
        present = np.flatnonzero(self._start_view()[among.start : among.stop] >= 0)
        return (present + among.start).astype(np.int32)

    def column(self, players: Numbers, column: Column) -> Values:
        return self._values(self._cell_view()[self._row_numbers(players), self._offsets[column]])

    def rows(self, players: Numbers) -> Values:
        return self._values(self._cell_view()[self._row_numbers(players)])

    def load(self, players: Numbers, rows: Values) -> None:
        is_absent, width = rows == ABSENT, len(self.columns)
        if np.abs(rows, where=~is_absent, out=np.zeros_like(rows)).max(initial=0) >= -self._absent:
            self._widen()
        self._reach(int(players.max(initial=-1)))
        new = players[self._start_view()[players] < 0]
        self._start_view()[new] = len(self._cells) + width * np.arange(len(new))
        self._add_rows(len(new))
        self._cell_view()[self._row_numbers(players)] = np.where(is_absent, self._absent, rows)

    def _open_row(self, player: int) -> int:
        if player >= len(self._starts):
            self._reach(player)
        if (start := self._starts[player]) < 0:
            start = self._starts[player] = len(self._cells)
            self._add_rows(1)
        return start

    def _reach(self, player: int) -> None:
        self._starts.extend(array("i", [-1]) * (player + 1 - len(self._starts)))

    def _add_rows(self, count: int) -> None:
        self._cells.extend(array(self._cells.typecode, [self._absent]) * count * len(self.columns))

    def _widen(self) -> None:
        self._cells, self._absent = array("q", self._values(self._cell_view()).tobytes()), ABSENT

    def _values(self, cells: NDArray[np.signedinteger]) -> Values:
        return np.where(cells == self._absent, ABSENT, cells.astype(np.int64))

    def _row_numbers(self, players: Numbers) -> Numbers:
        return self._start_view()[players] // len(self.columns)

    # An array can't grow while a view of it lives, so no view outlasts its statement.

    def _start_view(self) -> Numbers:
        return np.frombuffer(self._starts, np.int32)

    def _cell_view(self) -> NDArray[np.signedinteger]:
        return np.frombuffer(self._cells, self._cells.typecode).reshape(-1, len(self.columns))
