import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from cardroom_cards import FULL_DECK, cards_in, format_mask, mask_of, parse
from cardroom_evaluator import (
    SUITS_CDHS,
    SUITS_DCHS,
    BigTwoKind,
    big_two_classify,
    big_two_kind,
    big_two_plays,
)
from tests.evaluator.hands import DECK, varied_hands
from tests.evaluator.reference import big_two_beats, big_two_leads, big_two_value

each_suit_order = pytest.mark.parametrize("suits", [SUITS_DCHS, SUITS_CDHS])


def beats(play, other, suits=SUITS_DCHS):
    return big_two_classify(parse(play), suits) > big_two_classify(parse(other), suits) > 0


def kind(play):
    key = big_two_classify(parse(play))
    return big_two_kind(key) if key else None


def plays(hand, to_beat, bombs=False):
    return list(map(format_mask, big_two_plays(parse(hand), parse(to_beat), SUITS_DCHS, bombs)))


def test_the_two_is_highest_and_suits_break_ties():
    assert beats("2d", "As")
    assert beats("9s 9d", "9h 9c")
    assert beats("3c", "3d", SUITS_DCHS)
    assert beats("3d", "3c", SUITS_CDHS)


def test_a_flush_compares_by_its_highest_card_alone():
    assert beats("Ks 7s 5s 4s 3s", "Kh Qh Jh Th 8h")
    assert beats("2d 7d 5d 4d 3d", "As Ks Qs Js 9s")


def test_straights_run_from_the_three_to_the_two():
    assert kind("Jc Qd Kd Ad 2d") is BigTwoKind.STRAIGHT
    assert kind("Ac 2d 3d 4d 5d") is None
    assert kind("2c 3d 4d 5d 6d") is None
    assert kind("Ad 2d 3d 4d 5d") is BigTwoKind.FLUSH


def test_bombs_beat_short_plays_only_when_allowed():
    assert plays("3c 3d 3h 3s 2s", "As") == ["2s"]
    assert plays("3c 3d 3h 3s 2s", "As", bombs=True) == ["2s", "2s 3c 3d 3h 3s"]


@each_suit_order
def test_the_plays_in_a_whole_deck(suits):
    masks = big_two_plays(FULL_DECK, 0, suits, False)
    keys = [big_two_classify(mask, suits) for mask in masks]
    values = [big_two_value(cards_in(mask), suits) for mask in masks]
    counts = Counter(map(big_two_kind, keys))
    assert [counts[each] for each in BigTwoKind] == [52, 78, 52, 9180, 5112, 3744, 624, 36]
    assert len(set(masks)) == len(masks)
    assert list(map(big_two_kind, keys)) == [value[0] for value in values]
    assert values == sorted(values)
    assert keys == sorted(keys)
    assert [a == b for a, b in pairwise(keys)] == [a == b for a, b in pairwise(values)]


def test_nothing_else_is_a_play():
    bits = [1 << card for card in DECK]
    subsets = (sum(each) for size in range(6) for each in combinations(bits, size))
    assert set(filter(big_two_classify, subsets)) == set(big_two_plays(FULL_DECK, 0))
    assert not any(big_two_classify(mask_of(hand)) for hand in varied_hands(6, 500))


@each_suit_order
@pytest.mark.parametrize("bombs", [False, True])
def test_legal_plays_are_those_of_the_reference(suits, bombs):
    generator = random.Random(2)
    by_kind = {each: [] for each in BigTwoKind}
    for mask in big_two_plays(FULL_DECK, 0, suits, False):
        by_kind[big_two_kind(big_two_classify(mask, suits))].append(mask)
    hands = [hand for size in (0, 1, 4, 5, 9, 13, 13, 15) for hand in varied_hands(size, 5)]
    for hand in [*hands, DECK[::4]]:
        leads = big_two_leads(hand, suits)
        in_order = sorted(leads, key=lambda play: (len(play), leads[play], mask_of(play)))
        assert big_two_plays(mask_of(hand), 0, suits, bombs) == list(map(mask_of, in_order))
        # A play of the hand's own is the closest call.
        own = list(map(mask_of, generator.sample(in_order, min(3, len(in_order)))))
        for to_beat in own + [generator.choice(masks) for masks in by_kind.values()]:
            legal = [p for p in in_order if big_two_beats(p, cards_in(to_beat), suits, bombs)]
            assert big_two_plays(mask_of(hand), to_beat, suits, bombs) == list(map(mask_of, legal))


def test_the_weakest_bombs_beat_the_best_single():
    assert len(big_two_plays(FULL_DECK, parse("2s"), SUITS_DCHS, True)) == 624 + 36


def test_what_is_to_be_beaten_must_be_a_play():
    with pytest.raises(ValueError, match="to_beat must be 0 or the mask of a Big Two play"):
        plays("As", "3c 4c")
    for hand, to_beat in [(1 << 13, 0), (1, 1 << 13)]:
        with pytest.raises(ValueError, match="bits outside the deck"):
            big_two_plays(hand, to_beat)


@pytest.mark.parametrize("number", [0, -1, 255, 9 << 8, 2**32 + 256])
def test_no_play_has_no_kind(number):
    with pytest.raises(ValueError, match="key must be that of a Big Two play"):
        big_two_kind(number)
