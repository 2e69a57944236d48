"""Cards as bit indexes, and sets of cards as masks."""

from collections.abc import Iterable
from typing import Final

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
CLUBS: Final = 0
DIAMONDS: Final = 1
HEARTS: Final = 2
SPADES: Final = 3
FULL_DECK: Final = 0x1FFF_1FFF_1FFF_1FFF

_ALL_RANKS: Final = 0x1FFF
_ALL_TWOS: Final = 0x0001_0001_0001_0001


class CardError(ValueError):
    """Text or a number that is not the card, or the set of cards, that it should be."""


def card(rank: int, suit: int) -> int:
    """The card of this rank (0 is the 2, 12 the ace) and suit."""
    if not 0 <= rank < len(RANKS):
        raise CardError(f"unknown rank {rank}: ranks run from 0 (the 2) to 12 (the ace)")
    _check_suit(suit)
    return 16 * suit + rank


def rank_of(card: int) -> int:
    return card & 15


def suit_of(card: int) -> int:
    return card >> 4


def suit_mask(suit: int) -> int:
    """All thirteen cards of a suit."""
    _check_suit(suit)
    return _ALL_RANKS << 16 * suit


def _check_suit(suit: int) -> None:
    if not 0 <= suit < len(SUITS):
        raise CardError(f"unknown suit {suit}: suits run from 0 (clubs) to 3 (spades)")


_BITS: Final = {16 * suit + rank: 1 << 16 * suit + rank for suit in range(4) for rank in range(13)}


def _groups_of_one_rank() -> dict[int, tuple[int, ...]]:
    groups = {}
    for rank in range(13):
        for suits in range(1, 16):
            cards = tuple(16 * suit + rank for suit in range(4) if suits >> suit & 1)
            groups[sum(_BITS[each] for each in cards)] = cards
    return groups


_GROUPS: Final = _groups_of_one_rank()


def cards_in(mask: int) -> list[int]:
    """The cards of a mask, rising by rank and then by suit."""
    if not 0 <= mask == mask & FULL_DECK:
        raise CardError(f"{mask:#x} is not a set of cards: it has bits outside the deck")
    cards: list[int] = []
    ranks = (mask | mask >> 16 | mask >> 32 | mask >> 48) & _ALL_RANKS
    while ranks:
        lowest = ranks & -ranks
        cards += _GROUPS[mask & lowest * _ALL_TWOS]
        ranks ^= lowest
    return cards


def mask_of(cards: Iterable[int]) -> int:
    """The mask of these cards. An unknown or repeated card raises `CardError`."""
    mask = 0
    for each in cards:
        bit = _BITS.get(each)
        if bit is None:
            raise CardError(f"unknown card {each!r}: a card is 16 * suit + rank")
        if mask & bit:
            raise CardError(f"duplicate card {RANKS[rank_of(each)]}{SUITS[suit_of(each)]}")
        mask |= bit
    return mask
