"""A game that is only installed beside Cardroom is listed, matched, played, paid and ranked."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardroom_bots
from cardroom_client import board
from cardroom_games import fairness, registry
from tests.harness import Stack, eventually
from tests.table.players import BRISK, Players, audit, on_turn, paid, play_last_hand


def forget_plug_ins():
    registry._installed.cache_clear()
    cardroom_bots.registry._plug_ins.cache_clear()


@pytest.fixture
def installed(tmp_path, monkeypatch):
    source = shutil.copytree(Path(__file__).parent / "high_card", tmp_path / "source")
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, source], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.syspath_prepend(site)
    forget_plug_ins()
    yield
    monkeypatch.undo()
    forget_plug_ins()


@pytest.mark.usefixtures("installed")
async def test_a_plug_in_plays_through_the_services_as_they_are():
    async with Stack(games=["high_card"], settings=BRISK) as stack, Players(stack) as players:
        clients, tables = await players.at_table("high_card", 2)
        assert [game.title for game in await clients[0].lobby.games()] == ["High Card"]
        await (await on_turn(tables)).move("swap")
        await stack.restart("table-high_card")
        result, balances = await play_last_hand(clients, tables)
        record = json.loads(result.record_json)
        assert record["moves"][0] == "0 swap"
        fairness.check_deal(record)
        fairness.check_payouts(record)
        assert balances == paid(result)

        async def ranked():
            return [entry async for entry in clients[0].rankings.top(board("chips", "high_card"))]

        assert len(await eventually(ranked)) == 2

        table = await clients[0].matchmaking.find_table("high_card")
        await table.wait_for_turn()
        result, _ = await play_last_hand(clients[:1], [table])
        assert sorted(seat.player.bot for seat in result.seats) == [False, True]
        assert (await audit(stack)).balanced
