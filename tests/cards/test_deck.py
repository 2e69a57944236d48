import random

import pytest

from cardroom_cards import (
    CLUBS,
    DIAMONDS,
    FULL_DECK,
    HEARTS,
    RANKS,
    SPADES,
    SUITS,
    CardError,
    card,
    cards_in,
    mask_of,
    rank_of,
    suit_mask,
    suit_of,
)

DECK = [card(rank, suit) for rank in range(13) for suit in range(4)]


def test_a_card_is_its_bit_index():
    assert [SUITS[suit] for suit in (CLUBS, DIAMONDS, HEARTS, SPADES)] == ["c", "d", "h", "s"]
    queen = card(RANKS.index("Q"), SPADES)
    assert (queen, rank_of(queen), suit_of(queen)) == (58, 10, SPADES)


def test_the_suits_make_up_the_deck():
    assert mask_of(DECK) == FULL_DECK
    for suit in range(4):
        assert cards_in(suit_mask(suit)) == DECK[suit::4]


def test_cards_come_out_rising_by_rank_then_suit():
    generator = random.Random(1)
    for size in [*range(53)] * 20:
        cards = generator.sample(DECK, size)
        assert cards_in(mask_of(cards)) == sorted(cards, key=DECK.index)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (card, (13, 0), "unknown rank 13"),
        (card, (-1, 0), "unknown rank -1"),
        (card, (0, 4), "unknown suit 4"),
        (suit_mask, (-1,), "unknown suit -1"),
        (cards_in, (1 << 13,), "bits outside the deck"),
        (cards_in, (1 << 64,), "bits outside the deck"),
        (cards_in, (-1,), "bits outside the deck"),
        (mask_of, ([13],), "unknown card 13"),
        (mask_of, ([-1],), "unknown card -1"),
        (mask_of, ([60, 0, 60],), "duplicate card As"),
    ],
)
def test_what_is_no_card_is_refused(function, arguments, cause):
    with pytest.raises(CardError, match=cause):
        function(*arguments)
