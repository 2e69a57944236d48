"""A few seeds of `simulation.py`, which has the properties."""

from collections import Counter

import pytest

from cardroom_tournament.domain import knockout, prizes
from tests.tournament.simulation import simulate


def test_small_tournaments_survive_a_crash_at_every_step():
    seen = sum((simulate(seed, 2 + seed % 11).seen for seed in range(11)), Counter())
    assert seen["finished"]
    assert seen["crashes"] > 200


def test_middling_knockouts_reach_hand_for_hand_play():
    seen = sum((simulate(seed, 30 + 5 * seed, "osphe").seen for seed in range(8)), Counter())
    assert seen["hands for hand"]
    assert seen["tables closed"]


def test_a_hand_among_two_thousand_stores_only_a_few_entries():
    simulation = simulate(1, 2_000, "osphe")
    assert simulation.seen["finished"]
    assert simulation.tournament.entrant_count > 1_990
    assert simulation.seen["entries stored"] < 30 * simulation.seen["hands"]


def test_rounds_of_two_thousand():
    assert simulate(1, 2_000, "big_two").seen["finished"]


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (knockout, "_break_tables", lambda *_: None),
        (knockout, "is_hand_for_hand", lambda _: False),
        (prizes, "for_tie", lambda cents, place, count: [sum(cents[place : place + 1])] * count),
    ],
)
def test_the_properties_catch_a_broken_rule(monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError):
        [simulate(seed, 60, "osphe") for seed in range(8)]
