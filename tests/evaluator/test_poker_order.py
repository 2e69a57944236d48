from collections import Counter
from itertools import combinations, combinations_with_replacement, cycle, pairwise

import pytest

from cardroom_cards import RANKS, card, mask_of, parse
from cardroom_evaluator import (
    WHEEL_LOWEST,
    WHEEL_SECOND,
    Category,
    category,
    leading_rank,
    rank,
    rank2,
    rank3,
    rank5,
    rank7,
)
from tests.evaluator.hands import DECK, varied_hands
from tests.evaluator.reference import FIVE, poker_value


def rising(*hands, wheel=WHEEL_LOWEST):
    return all(a < b for a, b in pairwise(rank(parse(hand), wheel) for hand in hands))


def one_hand_of_each_value():
    for size in range(1, 6):
        for ranks in combinations_with_replacement(range(13), size):
            if ranks.count(ranks[0]) < 5:
                yield [card(each, suit) for each, suit in zip(ranks, cycle(range(4)))]
    for ranks in combinations(range(13), 5):
        yield [card(each, 0) for each in ranks]


def test_a_missing_kicker_is_lower_than_any_card():
    assert rising("Qc Qd", "Qc Qd 4s 3s 2s", "Qc Qd 5s", "Qc Qd 5s 3s 2s", "Kc Kd")


def test_fewer_than_five_cards_make_no_straight_or_flush():
    assert category(rank(parse("As Ks Qs Js"))) is Category.HIGH_CARD


def test_suits_never_count():
    assert rank5(parse("As Ks 9s 5s 3s")) == rank5(parse("Ac Kc 9c 5c 3c"))


def test_no_straight_wraps():
    assert category(rank5(parse("Qc Kd Ah 2s 3s"))) is Category.HIGH_CARD


def test_the_wheel_is_lowest_or_second():
    wheel, six, king, ace = "Ac 2d 3d 4d 5d", "2c 3d 4d 5d 6d", "9c Td Jd Qd Kd", "Tc Jd Qd Kd Ad"
    assert rising(wheel, six, king, ace, wheel=WHEEL_LOWEST)
    assert rising(six, king, wheel, ace, wheel=WHEEL_SECOND)
    assert rank5(parse(wheel)) == rank5(parse(wheel), WHEEL_LOWEST)


def test_seven_cards_prefer_the_wheel_to_a_longer_run_only_when_it_is_second():
    seven = parse("Ac 2d 3h 4s 5c 6d 7h")
    assert RANKS[leading_rank(rank7(seven))] == "7"
    assert RANKS[leading_rank(rank7(seven, WHEEL_SECOND))] == "5"


def test_hands_of_every_size_fall_into_one_order(wheel):
    hands = sorted(one_hand_of_each_value(), key=lambda hand: poker_value(hand, wheel))
    keys = [rank(mask_of(hand), wheel) for hand in hands]
    assert len(keys) == 13 + 91 + 455 + 1820 + 7462
    assert all(a < b for a, b in pairwise(keys))
    assert 0 < keys[0] < keys[-1] < 2**29
    for hand, key in zip(hands, keys, strict=True):
        expected_category, first, *_ = poker_value(hand, wheel)
        assert category(key) is expected_category
        assert leading_rank(key) == (first if first in range(13) else FIVE)


def test_only_a_hands_key_has_a_category():
    masks = list(map(mask_of, one_hand_of_each_value()))
    keys = {rank(mask, wheel) for mask in masks for wheel in (WHEEL_LOWEST, WHEEL_SECOND)}
    near_misses = {key ^ 1 << bit for key in sorted(keys)[::7] for bit in range(33)} - keys
    for number in [*near_misses, 0, -1, 2**64 + 1]:
        with pytest.raises(ValueError, match="key must be the rank of a poker hand"):
            category(number)
    with pytest.raises(ValueError, match="key must be the rank of a poker hand, not 0"):
        leading_rank(0)


@pytest.mark.parametrize(("size", "rank_of_size"), [(2, rank2), (3, rank3), (5, rank5)])
def test_rank_equals_the_call_for_that_size(size, rank_of_size):
    masks = list(map(mask_of, varied_hands(size, 2000)))
    assert list(map(rank_of_size, masks)) == list(map(rank, masks))


def test_the_known_counts_of_three_card_hands():
    keys = [rank3(mask_of(hand)) for hand in combinations(DECK, 3)]
    assert Counter(map(category, keys)) == {
        Category.THREE_OF_A_KIND: 52,
        Category.PAIR: 3744,
        Category.HIGH_CARD: 18_304,
    }
    assert len(set(keys)) == 455
