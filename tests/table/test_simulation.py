import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from cardroom_games import registry
from cardroom_table.domain import stored
from cardroom_table.domain.rules import owning
from cardroom_table.store import tables
from tests.table.simulation import simulate


@pytest.mark.parametrize("game", registry.names())
def test_no_crash_loses_a_move_or_a_chip_or_changes_what_is_shown(game):
    outcomes = [simulate(game, seed, crash_share=0.1) for seed in range(4)]
    assert sum(outcome.hands for outcome in outcomes) >= 12
    assert all(outcome.crashes > 5 for outcome in outcomes)


@pytest.mark.parametrize("game", registry.names())
def test_nor_does_a_crash_before_and_after_every_commit(game):
    outcome = simulate(game, 0, crash_share=1, actions=200)
    assert outcome.hands >= 2
    assert outcome.crashes > 100


@pytest.mark.parametrize("game", registry.names())
def test_nor_does_an_owner_who_uses_every_power(game):
    outcomes = [simulate(game, seed, crash_share=0.1, private=True) for seed in range(2)]
    assert sum(outcome.hands for outcome in outcomes) >= 3


def test_it_catches_a_removed_player_who_stays(monkeypatch):
    monkeypatch.setattr(owning, "seating", SimpleNamespace(remove=lambda *_: None))
    with pytest.raises(AssertionError):
        [simulate("osphe", seed, crash_share=0, private=True) for seed in range(4)]


def test_a_seed_gives_the_same_bytes_in_another_process():
    digests = "[simulate(game, 7, crash_share=0.1, actions=150).digest for game in games]"
    games = registry.names()
    code = f"from tests.table.simulation import simulate; games = {games}; print({digests})"
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    other = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    own = [simulate(game, 7, crash_share=0.1, actions=150).digest for game in games]
    assert other == f"{own}\n"
    assert simulate(games[0], 8, crash_share=0.1, actions=150).digest != own[0]


def test_it_catches_a_change_that_is_not_saved(monkeypatch):
    def state_of(table, state_of=stored.state_of):
        return replace(state_of(table), memory={})

    monkeypatch.setattr(stored, "state_of", state_of)
    with pytest.raises(AssertionError, match="a restart changed the table"):
        simulate("gong_zhu", 0, crash_share=1)


def test_it_catches_a_move_that_is_not_stored(monkeypatch):
    def write_rows(connection, table, rows, *more, write_rows=tables.write_rows):
        write_rows(connection, table, [] if table is tables.journal else rows, *more)

    monkeypatch.setattr(tables, "write_rows", write_rows)
    with pytest.raises(AssertionError, match="a restart changed the table"):
        simulate("big_two", 0, crash_share=1)
