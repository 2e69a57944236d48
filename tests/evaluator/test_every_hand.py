"""Every five-card hand, and every kind of seven, on every path and with either wheel."""

import random
from array import array
from collections import Counter
from itertools import combinations, combinations_with_replacement, cycle, pairwise, repeat

import pytest

from cardroom_cards import card, mask_of, rank_of, suit_of
from cardroom_evaluator import Category, category, rank5, rank5_batch, rank7, rank7_batch
from tests.evaluator.hands import DECK, ranked_by
from tests.evaluator.reference import value_of_ranks


@pytest.fixture(scope="module")
def fives():
    return array("Q", map(sum, combinations([1 << each for each in DECK], 5)))


@pytest.fixture(scope="module")
def keys_of_fives(fives, wheel):
    return array("I", map(rank5, fives, repeat(wheel)))


def test_rank5_orders_every_hand_as_the_reference_does(keys_of_fives, wheel):
    # These run in step with `fives`, and keep Python code out of the loop over the hands.
    rising_ranks = combinations(map(rank_of, DECK), 5)
    one_suit = {(suit,) * 5 for suit in range(4)}
    flushes = map(one_suit.__contains__, combinations(map(suit_of, DECK), 5))
    values = map(value_of_ranks, rising_ranks, flushes, repeat(wheel))
    pairs = sorted(set(zip(keys_of_fives, values, strict=True)))

    assert len(keys_of_fives) == 2_598_960
    assert len(pairs) == 7462
    for (weaker_key, weaker_value), (key, value) in pairwise(pairs):
        assert weaker_key < key
        assert weaker_value < value
    assert [category(key) for key, _ in pairs] == [value[0] for _, value in pairs]


def test_the_known_counts_of_five_card_hands(keys_of_fives):
    counts = Counter()
    for key, count in Counter(keys_of_fives).items():
        counts[category(key)] += count
    known = [40, 624, 3744, 5108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
    assert [counts[each] for each in reversed(Category)] == known


def first_difference(masks, actual, expected):
    """Spares pytest from comparing millions of items to explain a failure."""
    if actual == expected:
        return None
    rows = zip(masks, actual, expected, strict=True)
    return next((hex(mask), got, wanted) for mask, got, wanted in rows if got != wanted)


def test_a_batch_of_every_hand_equals_rank5(fives, keys_of_fives, wheel, path):
    assert first_difference(fives, ranked_by(rank5_batch, fives, wheel), keys_of_fives) is None


@pytest.fixture(scope="module")
def sevens():
    """Every seven ranks with no flush, and every flush of five, six or seven cards."""
    hands = [
        [card(rank, suit) for rank, suit in zip(ranks, cycle(range(4)))]
        for ranks in combinations_with_replacement(range(13), 7)
        if all(ranks[index] != ranks[index + 4] for index in range(3))
    ]
    assert len(hands) == 49_205
    generator = random.Random(7)
    for suit in range(4):
        others = [each for each in DECK if suit_of(each) != suit]
        for length in (5, 6, 7):
            for ranks in combinations(range(13), length):
                suited = [card(rank, suit) for rank in ranks]
                hands.append(suited + generator.sample(others, 7 - length))
    return hands


@pytest.fixture(scope="module")
def best_of_sevens(sevens, wheel):
    subsets = (map(sum, combinations([1 << each for each in hand], 5)) for hand in sevens)
    return array("I", (max(map(rank5, masks, repeat(wheel))) for masks in subsets))


def test_rank7_is_the_best_of_its_21_fives(sevens, best_of_sevens, wheel):
    masks = list(map(mask_of, sevens))
    keys = array("I", map(rank7, masks, repeat(wheel)))
    assert first_difference(masks, keys, best_of_sevens) is None


def test_a_batch_of_sevens_is_the_best_of_each_21_fives(sevens, best_of_sevens, wheel, path):
    masks = list(map(mask_of, sevens))
    assert first_difference(masks, ranked_by(rank7_batch, masks, wheel), best_of_sevens) is None
