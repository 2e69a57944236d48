"""Seeded hands, and a batch call that returns its keys."""

import random
from array import array

from cardroom_cards import FULL_DECK, cards_in, rank_of, suit_of

DECK = cards_in(FULL_DECK)


def varied_hands(size, count):
    """Some come from few ranks or suits, where the rare hands and the ties are."""
    decks = [
        DECK,
        [card for card in DECK if rank_of(card) in (0, 1, 2, 3, 4, 12)],
        [card for card in DECK if rank_of(card) in (0, 7, 8, 9, 10, 11, 12)],
        [card for card in DECK if suit_of(card) < 2],
        DECK[:16],
    ]
    generator = random.Random(size)
    return [generator.sample(decks[index % len(decks)], size) for index in range(count)]


def ranked_by(rank_batch, masks, *wheel):
    masks = array("Q", masks)
    out = array("I", [0]) * len(masks)
    rank_batch(masks, out, *wheel)
    return out
