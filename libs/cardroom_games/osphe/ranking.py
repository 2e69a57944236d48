"""Whose cards are best, for opening a round and at the showdown."""

from cardroom_cards import CLUBS, DIAMONDS, HEARTS, SPADES, cards_in, rank_of, suit_of
from cardroom_evaluator import leading_rank, rank

_SUITS_RISING = (HEARTS, DIAMONDS, CLUBS, SPADES)


def height(card: int) -> tuple[int, int]:
    """Orders single cards, by rank and then by suit."""
    return rank_of(card), _SUITS_RISING.index(suit_of(card))


def strength(cards: int) -> tuple[int, int]:
    """Poker order, then the best suit in the rank that is compared first. No two seats tie."""
    key = rank(cards)
    deciding = leading_rank(key)
    _, suit = max(height(card) for card in cards_in(cards) if rank_of(card) == deciding)
    return key, suit
