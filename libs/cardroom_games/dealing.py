"""From a setup to the cards in hand and the seat that leads."""

from collections.abc import Sequence

from cardroom_cards import mask_of
from cardroom_games.interface import Setup


class SetupError(ValueError):
    """A setup that its game can't be dealt from."""


def dealt(setup: Setup, seat: int, count: int) -> tuple[int, ...]:
    """The cards that a seat gets, in deck order, when each seat gets `count`."""
    return setup.deck[count * seat : count * (seat + 1)]


def dealt_masks(setup: Setup, count: int) -> list[int]:
    return [mask_of(dealt(setup, seat, count)) for seat in range(setup.seats)]


def holder(hands: Sequence[int], card: int) -> int:
    return next(seat for seat, hand in enumerate(hands) if hand >> card & 1)


def named_leader(setup: Setup) -> int:
    """`Setup.first`, for a hand that needs it."""
    if setup.first is None or not 0 <= setup.first < setup.seats:
        raise SetupError(f"`first` must be the seat that leads, from 0 to {setup.seats - 1}")
    return setup.first
