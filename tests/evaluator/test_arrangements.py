from itertools import combinations

import pytest

from cardroom_cards import cards_in, mask_of, parse
from cardroom_evaluator import (
    pai_gow_splits,
    paths,
    rank,
    rank2,
    rank5,
    thirteen_arrangements,
    use_path,
)
from tests.evaluator.hands import varied_hands
from tests.evaluator.reference import poker_value, undominated_values

AWKWARD_HANDS = [
    "2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As",
    "2c 3d 4h 5s 6c 7d 8h 9s Tc Jd Qh Ks Ac",
    "Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs Jc",
    "2c 2d 4h 4s 7c 7d 9h 9s Qc Qd Ah As Kc",
    # The middle can equal the back.
    "Ac 2c 3c 4c 5c Ad 2d 3d 4d 5d Kh Ks Qh",
    "9c Td Jh Qs Kc 9d Th Js Qc Kd 2h 2s 4h",
]


@pytest.mark.parametrize(
    "hand", [*(cards_in(parse(text)) for text in AWKWARD_HANDS), *varied_hands(13, 15)]
)
def test_thirteen_cards_arrangements_are_those_of_the_reference(hand, wheel):
    found = [
        tuple(poker_value(cards_in(row), wheel) for row in reversed(rows))
        for rows in thirteen_arrangements(mask_of(hand), wheel)
    ]
    assert found == undominated_values(hand, wheel)


def test_every_arrangement_is_legal_and_uses_each_card_once(wheel):
    for hand in map(mask_of, varied_hands(13, 200)):
        arrangements = thirteen_arrangements(hand, wheel)
        assert arrangements
        for front, middle, back in arrangements:
            assert front | middle | back == hand
            assert (front.bit_count(), middle.bit_count(), back.bit_count()) == (3, 5, 5)
            assert rank(front) <= rank(middle, wheel) <= rank(back, wheel)


def test_every_path_picks_the_same_cards(path):
    hands = list(map(mask_of, varied_hands(13, 50)))
    on_this_path = list(map(thirteen_arrangements, hands))
    use_path(paths()[-1] if path == paths()[0] else paths()[0])
    assert on_this_path == list(map(thirteen_arrangements, hands))


def test_pai_gow_has_all_21_splits_in_order(wheel):
    for hand in map(mask_of, varied_hands(7, 300)):
        lows = map(mask_of, combinations(cards_in(hand), 2))
        expected = [(low, hand ^ low, rank2(low), rank5(hand ^ low, wheel)) for low in lows]
        assert pai_gow_splits(hand, wheel) == expected


def test_pai_gow_fouls_show_in_the_keys():
    splits = pai_gow_splits(parse("Ac Ad 9h 7s 5c 3d 2h"))
    fouls = [low for low, _, low_key, high_key in splits if low_key > high_key]
    assert sorted(fouls) == sorted(map(parse, ["Ac Ad", "Ac 9h", "Ad 9h"]))
