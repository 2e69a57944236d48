"""The main pot and the side pots."""

from collections.abc import Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    contributions_cents: tuple[int, ...]  # by seat
    eligible: tuple[int, ...]

    @property
    def cents(self) -> int:
        return sum(self.contributions_cents)


def build_pots(paid_cents: Sequence[int], unfolded: Sequence[int]) -> list[Pot]:
    """One pot for each distinct total that an unfolded seat paid, the lowest first."""
    pots = []
    floor_cents = 0
    for level_cents in sorted({paid_cents[seat] for seat in unfolded}):
        layer = tuple(max(0, min(paid, level_cents) - floor_cents) for paid in paid_cents)
        pots.append(Pot(layer, tuple(seat for seat in unfolded if paid_cents[seat] >= level_cents)))
        floor_cents = level_cents
    return pots


def shares_cents(pot_cents: int, winners: Sequence[int]) -> dict[int, int]:
    """By winning seat. The odd cents go one each to the lowest seats."""
    each_cents, odd_cents = divmod(pot_cents, len(winners))
    return {seat: each_cents + (place < odd_cents) for place, seat in enumerate(sorted(winners))}
