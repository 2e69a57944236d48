import random

import pytest

from cardroom_cards import FULL_DECK, cards_in, mask_of, parse
from cardroom_evaluator import category, rank
from cardroom_games.moves import typed_cards
from cardroom_games.poker import describe, tell_hand
from cardroom_games.views import card_field
from cardroom_proto.cards import card_messages, read_mask
from cardroom_proto.v1.poker_pb2 import POKER_CATEGORY_HIGH_CARD, PokerHand


@pytest.mark.parametrize(
    "told",
    [
        "As Ks Qs Js Ts (Royal Flush)",
        "5s 4s 3s 2s As (straight flush)",
        "2s 2h 2d 2c As (four of a kind)",
        "3s 3h 3d Ks Kh (full house)",
        "As 9s 4s 3s 2s (flush)",
        "5s 4s 3s 2s Ah (straight)",
        "As Ks Qs Js Th (straight)",
        "5s 5h 5d (three of a kind)",
        "9s 9h 5s 5h Ad (two pair)",
        "5s 5h Ad (pair)",
        "As Ks Qs (high card)",
    ],
)
def test_a_hand_is_named_and_ordered_as_it_counts(told):
    hand = PokerHand()
    describe(hand, parse(told.partition("(")[0]))
    assert tell_hand(hand) == told


def test_any_hand_shows_its_own_cards_under_the_evaluators_category():
    rng = random.Random(1)
    for _ in range(3_000):
        cards, hand = mask_of(rng.sample(cards_in(FULL_DECK), rng.randint(1, 5))), PokerHand()
        describe(hand, cards)
        assert read_mask(hand.cards) == cards
        assert hand.category == POKER_CATEGORY_HIGH_CARD + category(rank(cards))


def test_a_card_field_has_the_masks_cards_in_the_order_given():
    falling = cards_in(FULL_DECK)[::-1]
    encode = card_field(PokerHand.CARDS_FIELD_NUMBER, falling)
    assert encode(FULL_DECK) == PokerHand(cards=card_messages(falling)).SerializeToString()
    assert encode(parse("2c As")) == PokerHand(cards=typed_cards("As 2c")).SerializeToString()
    assert encode(0) == b""


@pytest.mark.parametrize(
    ("attempt", "problem"),
    [
        (lambda: card_field(16)(0), "from 1 to 15"),
        (lambda: card_field(1, [1, 2])(0), "52 bytes"),
        (lambda: card_field(1)(1 << 13), "outside the deck"),
        (lambda: describe(PokerHand(), FULL_DECK), "1 to 5 cards"),
    ],
)
def test_what_cannot_be_encoded_is_refused(attempt, problem):
    with pytest.raises(ValueError, match=problem):
        attempt()
