"""Poker hands by name, for the three games that rank them."""

from collections import Counter
from functools import cache
from typing import cast

from cardroom_cards import FULL_DECK, cards_in, rank_of
from cardroom_evaluator import WHEEL_LOWEST, WHEEL_SECOND, Category, category, leading_rank, rank
from cardroom_games.views import CardField
from cardroom_games.words import spelled
from cardroom_proto.v1.poker_pb2 import (
    POKER_CATEGORY_HIGH_CARD,
    POKER_CATEGORY_ROYAL_FLUSH,
    PokerCategory,
    PokerHand,
)

WHEELS = {"lowest": WHEEL_LOWEST, "second": WHEEL_SECOND}
"""From the `wheel` option to the evaluator's argument."""

ACE = 12
_FIVE = 3
_STRAIGHTS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
_CARDS = CardField(PokerHand, "cards")
_RANK_MASKS = [
    sum(1 << card for card in cards_in(FULL_DECK) if rank_of(card) == each)
    for each in range(ACE + 1)
]
_LAYOUTS: dict[tuple[int, int], tuple[bytes, tuple[int, ...]]] = {}  # about 10,000 at most


def describe(message: PokerHand, cards: int) -> None:
    """Fill in an empty message for a mask of one to five cards."""
    message.MergeFromString(encoded(cards))


def encoded(cards: int) -> bytes:
    """A `PokerHand`."""
    shape = (rank(cards), cards.bit_count())
    if (layout := _LAYOUTS.get(shape)) is None:
        layout = _LAYOUTS[shape] = _lay_out(cards)
    encoding, rank_masks = layout
    for of_one_rank in rank_masks:
        encoding += _group(cards & of_one_rank)
    return encoding


def _lay_out(cards: int) -> tuple[bytes, tuple[int, ...]]:
    """The encoded category, and the ranks in the order that they are shown."""
    key = rank(cards)
    kind, top = category(key), leading_rank(key)
    ranks = [each for each, _ in Counter(map(rank_of, reversed(cards_in(cards)))).most_common()]
    if kind in _STRAIGHTS and top == _FIVE:
        ranks.append(ranks.pop(0))
    if kind == Category.STRAIGHT_FLUSH and top == ACE:
        named = POKER_CATEGORY_ROYAL_FLUSH
    else:
        named = cast("PokerCategory.ValueType", POKER_CATEGORY_HIGH_CARD + kind)
    return PokerHand(category=named).SerializeToString(), tuple(_RANK_MASKS[r] for r in ranks)


@cache
def _group(of_one_rank: int) -> bytes:
    return _CARDS.encode(reversed(cards_in(of_one_rank)))


def category_name(kind: PokerCategory.ValueType) -> str:
    """Such as "full house"."""
    if kind == POKER_CATEGORY_ROYAL_FLUSH:
        return "Royal Flush"
    return PokerCategory.Name(kind).removeprefix("POKER_CATEGORY_").replace("_", " ").lower()


def tell_hand(hand: PokerHand) -> str:
    return f"{spelled(hand.cards)} ({category_name(hand.category)})"
