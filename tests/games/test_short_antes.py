"""In a tournament, an Osphe stack may be less than the ante."""

import random

import pytest

import cardroom_bots
from cardroom_cards import FULL_DECK, cards_in, format_cards, mask_of, parse_cards
from cardroom_games import options, records, registry
from cardroom_games.interface import Setup

OSPHE = registry.get("osphe")
DEALT = "Ac Ah 9d 5s 2c Kc Kh 8d 4s 2d Qc Qh 7d 4c 2h"  # the lower seat has the better hand
DECK = f"{DEALT} {format_cards(cards_in(FULL_DECK ^ mask_of(parse_cards(DEALT))))}"
SHOWS = ["0 show 5s", "1 show 4s", "2 show 4c"]


@pytest.mark.parametrize(
    ("stacks", "moves", "payouts"),
    [
        ([301, 700, 5_000], SHOWS, [602, 98, -700]),
        ([5_000, 700, 1], SHOWS, [701, -700, -1]),
        ([300, 5_000, 5_000], ["1 fold", "0 show 5s", "2 show 4c"], [600, -1_000, 400]),
    ],
)
def test_a_short_stack_wins_and_loses_only_what_it_had(stacks, moves, payouts):
    record = {"id": "x", "game": "osphe", "seats": 3, "stake": 1_000, "deck": DECK}
    outcome = records.replay(record | {"stacks": stacks, "moves": moves}).outcome()
    assert outcome["payouts"] == payouts


@pytest.mark.parametrize("level", cardroom_bots.Level)
def test_bots_play_beside_short_stacks(level):
    rng = random.Random(1)
    for _ in range(10):
        stacks_cents = tuple(rng.sample([1, 450, 1_000, 1_700, 9_000], rng.randint(2, 5)))
        hand = OSPHE.deal(
            Setup(
                seats=len(stacks_cents),
                deck=tuple(rng.sample(list(cards_in(FULL_DECK)), 52)),
                options=options.complete(OSPHE, {}),
                stake_cents=1_000,
                stacks_cents=stacks_cents,
            )
        )
        while hand.result is None:
            seat = hand.to_act()[0]
            hand.apply(seat, cardroom_bots.choose(OSPHE.observe(hand, seat), level))
        after_cents = list(map(sum, zip(stacks_cents, hand.result.payouts_cents, strict=True)))
        assert sum(after_cents) == sum(stacks_cents)
        assert min(after_cents) >= 0
