"""Players in order of one value, with any player's rank in logarithmic time."""

from collections.abc import Iterable
from typing import NamedTuple

from sortedcontainers import SortedList

# A value and a player's id. The id orders equal values, alike on every replica.
Entry = tuple[int, str]


class Place(NamedTuple):
    rank: int
    value: int
    player_id: str


class Ranking:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._rising: SortedList[Entry] = SortedList(entries)

    def __len__(self) -> int:
        return len(self._rising)

    def move(self, player_id: str, old: int | None, new: int) -> None:
        if old is not None:
            self._rising.remove((old, player_id))
        self._rising.add((new, player_id))

    def rank(self, value: int) -> int:
        """One more than the number of higher values."""
        return len(self) - self._rising.bisect_left((value + 1, "")) + 1

    def count_through(self, entry: Entry) -> int:
        """How many rows there are from the top down to this one, or to where it would be."""
        return len(self) - self._rising.bisect_left(entry)

    def rows(self, start: int, stop: int) -> list[Place]:
        """A slice of the board, whose top row is 0."""
        size = len(self)
        entries = self._rising.islice(max(size - stop, 0), max(size - start, 0), reverse=True)
        places: list[Place] = []
        for row, (value, player_id) in enumerate(entries, start):
            if not places:
                rank = self.rank(value)
            elif value != places[-1].value:
                rank = row + 1
            places.append(Place(rank, value, player_id))
        return places
