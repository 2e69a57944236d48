"""Settlement between every two seats."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations


def differences(scores: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """For every two unequal scores: the lower's seat, the higher's, and the difference."""
    for lower, higher in permutations(range(len(scores)), 2):
        if scores[lower] < scores[higher]:
            yield lower, higher, scores[higher] - scores[lower]


def net(seats: int, payments: Iterable[tuple[int, int, int]]) -> tuple[int, ...]:
    """What each seat gains from payments given as (payer, payee, amount)."""
    gains = [0] * seats
    for payer, payee, amount in payments:
        gains[payer] -= amount
        gains[payee] += amount
    return tuple(gains)
