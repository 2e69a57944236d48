"""Poker hands by name, for the three games that rank them."""

from typing import cast

from cardroom_cards import cards_in, rank_of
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


def describe(message: PokerHand, cards: int) -> None:
    """Fill in an empty message for a mask of one to five cards."""
    key = rank(cards)
    kind, top = category(key), leading_rank(key)
    ordered = cards_in(cards)[::-1]
    if kind in _STRAIGHTS and top == _FIVE:
        ordered.append(ordered.pop(0))
    elif kind != Category.HIGH_CARD:
        ranks = [rank_of(card) for card in ordered]
        ordered.sort(key=lambda card: -ranks.count(rank_of(card)))
    if kind == Category.STRAIGHT_FLUSH and top == ACE:
        message.category = POKER_CATEGORY_ROYAL_FLUSH
    else:
        message.category = cast("PokerCategory.ValueType", POKER_CATEGORY_HIGH_CARD + kind)
    _CARDS.fill(message, ordered)


def category_name(kind: PokerCategory.ValueType) -> str:
    """Such as "full house"."""
    if kind == POKER_CATEGORY_ROYAL_FLUSH:
        return "Royal Flush"
    return PokerCategory.Name(kind).removeprefix("POKER_CATEGORY_").replace("_", " ").lower()


def tell_hand(hand: PokerHand) -> str:
    return f"{spelled(hand.cards)} ({category_name(hand.category)})"
