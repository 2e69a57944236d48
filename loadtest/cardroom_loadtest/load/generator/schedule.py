"""When one table's moves are due."""

from collections.abc import Sequence
from random import Random

# Both as parts of the mean gap. Two neighbouring slots are never nearer than the shortest gap.
_JITTER = 1 / 3
_SHORTEST_GAP = 1 / 3

_GOLDEN_RATIO = 0.618_033_988_75


class Schedule:
    """A table has a slot every `gap_s`, give or take, whatever the server does.

    Only the pause between hands excuses a late move. The table then plays faster until it has made
    up for the slots that it missed, so that the pause doesn't lower the rate.
    """

    __slots__ = ("_due_s", "_gap_s", "_rng", "_slot_s")

    def __init__(self, start_s: float, gap_s: float, rng: Random) -> None:
        self._gap_s = gap_s
        self._rng = rng
        self._slot_s = start_s - gap_s * rng.random()
        self._due_s = start_s - gap_s * _SHORTEST_GAP

    def next_due_s(self, now_s: float, *, opens_hand: bool) -> float:
        """Call it when the move can be made. A time in the past means that the server was slow."""
        gap_s = self._gap_s
        if not gap_s:
            return now_s
        self._slot_s += gap_s
        slot_s = self._slot_s + gap_s * _JITTER * (2 * self._rng.random() - 1)
        self._due_s = max(slot_s, now_s if opens_hand else self._due_s + gap_s * _SHORTEST_GAP)
        return self._due_s

    def after_thinking_s(self, now_s: float) -> float:
        """Bots keep a pace of their own, so a person who sits with them can't keep to slots."""
        return now_s + self._gap_s * (1 + _JITTER * (2 * self._rng.random() - 1))


def head_starts(places: Sequence[int], hand_moves: int, deviation_moves: int) -> list[int]:
    """The moves that spread tables evenly through a hand, from these places in theirs (rising).

    Where hands differ in length, too few would end at first if the spread began at the deal.
    """
    shift = len(places) * _GOLDEN_RATIO % 1  # so that a lone table starts at no special place
    moves = []
    for number, place in enumerate(places):
        ahead = deviation_moves + int(hand_moves * (number + shift) / len(places)) - place
        # A hand of unknown length can't be gone round to reach an exact place.
        moves.append(max(ahead, 0) if deviation_moves else ahead % hand_moves)
    return moves


def missed_latencies_s(waited_s: float, gap_s: float) -> list[float]:
    """For a move that was never answered: its wait, and those of the moves due behind it."""
    count = int(waited_s / gap_s) + 1 if gap_s else 1
    return [waited_s - number * gap_s for number in range(count)]
