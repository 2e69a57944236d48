"""Players in order of one value, with any player's rank in logarithmic time."""

from collections.abc import Iterable
from typing import NamedTuple

from sortedcontainers import SortedList

_VALUE_BYTES = 8
_ZERO = 2**63


class Place(NamedTuple):
    rank: int
    value: int
    player_id: str


class Ranking:
    """Equal values are in order of the players' ids, so alike on every replica."""

    def __init__(self, entries: Iterable[tuple[int, str]] = ()) -> None:
        self._rising = SortedList(_key(value, player_id) for value, player_id in entries)

    def __len__(self) -> int:
        return len(self._rising)

    def move(self, player_id: str, old: int | None, new: int) -> None:
        if old is not None:
            self._rising.remove(_key(old, player_id))
        self._rising.add(_key(new, player_id))

    def rank(self, value: int) -> int:
        """One more than the number of higher values."""
        return self.count_through(value + 1, "") + 1

    def count_through(self, value: int, player_id: str) -> int:
        """How many rows there are from the top down to this one, or to where it would be."""
        return len(self) - self._rising.bisect_left(_key(value, player_id))

    def rows(self, start: int, stop: int) -> list[Place]:
        """A slice of the board, whose top row is 0."""
        size = len(self)
        keys = self._rising.islice(max(size - stop, 0), max(size - start, 0), reverse=True)
        places: list[Place] = []
        for row, key in enumerate(keys, start):
            value = int.from_bytes(key[:_VALUE_BYTES]) - _ZERO
            if not places:
                rank = self.rank(value)
            elif value != places[-1].value:
                rank = row + 1
            places.append(Place(rank, value, key[_VALUE_BYTES:].decode()))
        return places


def _key(value: int, player_id: str) -> bytes:
    """Sorts as the pair would, but is compared in one step and with one trip to memory."""
    return (value + _ZERO).to_bytes(_VALUE_BYTES) + player_id.encode()
