import pytest

from cardroom_cards import parse
from cardroom_games.poker import describe, tell_hand
from cardroom_proto.v1.poker_pb2 import PokerHand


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
