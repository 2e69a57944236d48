"""What every game's bots owe a table."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from cardroom_bots import Level, NoDecision, choose, guidance, registry
from cardroom_games.interface import IllegalMove
from tests.games.random_play import random_move, random_moves, setups
from tests.games.test_secrecy import Position

HANDS = {"big_two": 32, "gong_zhu": 12, "osphe": 40, "thirteen": 16, "pai_gow": 16}
# A search is slow, so in a long hand it gets only some of the turns.
HARD_SHARE = {"big_two": 0.08, "gong_zhu": 0.15, "osphe": 0.4}


def some_positions(game, count):
    """Each is a setup, the moves so far and the seat to act, from anywhere in a random hand."""
    for (setup, rng), _ in zip(setups(game, count), range(count), strict=False):
        moves = list(random_moves(game, game.deal(setup), rng))
        made = rng.randrange(len(moves))
        yield Position(game, setup, moves[:made]), moves[:made], moves[made][0], rng


@pytest.mark.parametrize("level", Level)
def test_every_move_is_legal_under_every_option(game, level):
    share = HARD_SHARE.get(game.name, 0.7) if level is Level.HARD else 0.7
    asked = 0
    for setup, rng in setups(game, HANDS[game.name]):
        hand = game.deal(setup)
        while hand.result is None:
            seat = rng.choice(hand.to_act())
            # Random moves lead to positions that bots alone would never reach.
            if not hand.history or rng.random() < share:
                hand.apply(seat, choose(game.observe(hand, seat), level, rng.getrandbits(64)))
                asked += 1
            else:
                hand.apply(seat, game.read_move(random_move(game, hand, seat, rng)))
    assert asked >= HANDS[game.name]


def test_reference_opponents_finish_hands_with_legal_moves(game):
    players = list(registry.get(game.name).references.values())
    for setup, rng in setups(game, 10):
        hand = game.deal(setup)
        while seats := hand.to_act():
            hand.apply(seats[0], rng.choice(players)(game.observe(hand, seats[0]), 0))
        assert hand.result is not None


@pytest.mark.parametrize("level", Level)
def test_hidden_cards_do_not_change_a_move(game, level):
    compared = 0
    for position, moves, seat, rng in some_positions(game, 8):
        for changes in (52, 8, 4, 2, 2, 2, 2, 2):
            setup = replace(position.setup, deck=position.twin_deck(seat, rng, changes))
            try:
                twin = Position(game, setup, moves)
            except IllegalMove:  # such as a heart in a hand that failed to follow hearts
                continue
            views = [game.observe(each.hand, seat) for each in (position, twin)]
            if views[0] == views[1]:
                assert setup.deck != position.setup.deck
                assert choose(views[0], level, 7) == choose(views[1], level, 7)
                compared += 1
                break
    assert compared >= 5


def test_threads_get_the_same_moves_and_change_no_view(game):
    views = [game.observe(it.hand, seat) for it, _, seat, _ in some_positions(game, 4)]
    before = repr(views)
    questions = [(view, level, 3) for view in views for level in Level]
    alone = [choose(*question) for question in questions]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda question: choose(*question), questions)) == alone
    assert repr(views) == before


@pytest.mark.parametrize("seed", [-1, 2**200])
def test_any_integer_is_a_seed(game, seed):
    position, _, seat, _ = next(some_positions(game, 1))
    step, waiting = position.hand.step, position.hand.to_act()
    position.hand.apply(seat, choose(game.observe(position.hand, seat), Level.HARD, seed))
    assert (position.hand.step, position.hand.to_act()) != (step, waiting)


def test_a_seat_gets_tips_and_moves_exactly_when_it_is_to_act(game):
    for setup, rng in setups(game, 6):
        hand = game.deal(setup)
        for _ in random_moves(game, hand, rng):
            seat = rng.randrange(setup.seats)
            view = game.observe(hand, seat)
            tips = guidance(view)
            assert bool(tips) == (seat in hand.to_act())
            for tip in tips:
                assert re.fullmatch("[A-Z_]+", tip.code)
                assert all(value in tip.text for value in tip.arguments.values())
                assert json.loads(json.dumps(tip.arguments)) == tip.arguments
        for level in Level:
            with pytest.raises(NoDecision):
                choose(game.observe(hand, 0), level)
