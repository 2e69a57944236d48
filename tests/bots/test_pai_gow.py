import random

import pytest

from cardroom_bots import Level, choose, guidance
from cardroom_bots.showdowns import pai_gow_wins
from cardroom_cards import FULL_DECK, cards_in, format_mask, mask_of
from cardroom_games import registry
from cardroom_games.interface import Observation
from cardroom_games.pai_gow.house_way import Rule, house_way
from cardroom_proto.v1.game_pb2 import PublicView
from tests.bots.positions import move, tips
from tests.games.scripted import Script

GAME = registry.get("pai_gow")


def dealt(cards):
    return Script("pai_gow", cards).play("0 bet 100")


def live_bet(previous_cents):
    private = GAME.betting.view(previous_cents)
    return Observation("pai_gow", {"wheel": "second"}, 0, 0, PublicView(), private, ())


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("previous_cents", "bet"), [(0, "bet 100"), (4200, "bet 4200")])
def test_a_bot_bets_again_or_the_least_with_no_public_view(level, previous_cents, bet):
    assert GAME.write_move(choose(live_bet(previous_cents), level)) == bet


def test_easy_keeps_two_high_pairs_that_the_others_split():
    script = dealt("Ac Ad Kh Ks 8c 5d 2h")
    assert [move(script, level) for level in Level] == ["low 5d 8c", "low Kh Ks", "low Kh Ks"]


def test_hard_leaves_the_house_way_to_keep_two_pairs_behind_ace_king():
    script = dealt("Jc Jd 4h 4s Ac Kd 7h")
    assert move(script, "medium") == "low 4h 4s"
    assert move(script, "hard") == "low Kd Ac"


@pytest.mark.parametrize("wheel", [0, 1])
def test_playouts_set_the_dealer_as_the_game_does(wheel):
    rng, deck, rules = random.Random(wheel), cards_in(FULL_DECK), set()
    for _ in range(3_000):
        # Few ranks or few suits make the rare rows of the house way common.
        ranks = rng.sample(range(13), rng.choice([4, 6, 13, 13]))
        suits = range(rng.choice([2, 4, 4]))
        pool = [card for card in deck if card & 15 in ranks and card >> 4 in suits]
        hand = mask_of(rng.sample(pool, 7))
        split, rule = house_way(hand, wheel)
        rules.add(rule)
        copy, better = (split.low_key, split.high_key), (split.low_key + 1, split.high_key + 1)
        wins = pai_gow_wins(hand, wheel, (copy, better), 1, 0)
        assert wins == [(0, 0, 0), (1, 1, 1)], format_mask(hand)
    assert rules == set(Rule)


def test_tips_give_the_limits_and_warn_of_a_foul():
    assert guidance(live_bet(0))[0].arguments == {"least": "1", "most": "99"}
    assert "PAI_GOW_PAIR_FOUL" in tips(dealt("9c 9d Kh Js 7c 4d 2h"))
    assert "PAI_GOW_HIGH_CARD_FOUL" in tips(dealt("Ac 9d Kh Js 7c 4d 2h"))
