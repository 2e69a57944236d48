"""How a pool is divided, to the cent."""

from collections.abc import Sequence
from functools import lru_cache

PAID_PERCENT = 15

# Each row is for as many paid places as it has numbers, which are in proportion to their prizes.
Shares = tuple[tuple[int, ...], ...]

_FIRST_SHARE = 10**9


def paid_places(entrant_count: int) -> int:
    return max(-(-entrant_count * PAID_PERCENT // 100), 1)


@lru_cache(maxsize=256)
def by_place(pool_cents: int, places: int, shares: Shares) -> tuple[int, ...]:
    """Without a row for so many places, the nth gets one nth of what the first does."""
    falling = [_FIRST_SHARE // place for place in range(1, places + 1)]
    return tuple(divide(pool_cents, next((row for row in shares if len(row) == places), falling)))


def for_tie(prizes_cents: Sequence[int], place: int, player_count: int) -> list[int]:
    """The prizes of the places that tied players cover, shared in their order of entry."""
    return divide(sum(prizes_cents[place - 1 : place - 1 + player_count]), [1] * player_count)


def divide(cents: int, weights: Sequence[int]) -> list[int]:
    """In proportion to the weights. The odd cents go one each to the first."""
    total = sum(weights)
    parts = [cents * weight // total for weight in weights]
    odd_cents = cents - sum(parts)
    return [part + (index < odd_cents) for index, part in enumerate(parts)]
