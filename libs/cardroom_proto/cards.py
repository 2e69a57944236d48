"""Between the `Card` message and the ints of `cardroom_cards`."""

from collections.abc import Iterable
from typing import cast

import cardroom_cards
from cardroom_proto.v1.card_pb2 import RANK_TWO, SUIT_CLUBS, Card, Rank, Suit

_MESSAGES = {
    card: Card(
        rank=cast("Rank.ValueType", cardroom_cards.rank_of(card) + RANK_TWO),
        suit=cast("Suit.ValueType", cardroom_cards.suit_of(card) + SUIT_CLUBS),
    )
    for card in cardroom_cards.cards_in(cardroom_cards.FULL_DECK)
}
_CARDS = {(message.rank, message.suit): card for card, message in _MESSAGES.items()}
_BITS = {key: 1 << card for key, card in _CARDS.items()}


def card_message(card: int) -> Card:
    """The message for a card. It is shared, so copy it before changing it."""
    return _MESSAGES[card]


def card_messages(cards: Iterable[int]) -> list[Card]:
    return [_MESSAGES[card] for card in cards]


def mask_messages(mask: int) -> list[Card]:
    """A set of cards, rising by rank and then suit."""
    return card_messages(cardroom_cards.cards_in(mask))


def read_card(message: Card) -> int:
    try:
        return _CARDS[message.rank, message.suit]
    except KeyError:
        raise cardroom_cards.CardError(
            f"no card has rank {message.rank} and suit {message.suit}"
        ) from None


def read_mask(messages: Iterable[Card]) -> int:
    """A set of cards. Raises `CardError` for one that doesn't exist or is named twice."""
    mask = 0
    for message in messages:
        bit = _BITS.get((message.rank, message.suit), 0)
        if not bit or mask & bit:
            card = cardroom_cards.format_card(read_card(message))
            raise cardroom_cards.CardError(f"{card} is named twice")
        mask |= bit
    return mask
