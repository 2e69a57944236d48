"""The harness notices what it promises to."""

import os
import signal

import psutil
import pytest

from cardroom_client import Client
from cardroom_supervisor.processes.probes import HealthProbe
from tests.harness import Stack, eventually
from tests.harness.commands import is_gone


async def test_a_crash_or_an_unexpected_error_fails_the_test_and_shows_the_logs():
    stack = await Stack(["lobby"]).__aenter__()
    stack.expect_error("planned")
    with (stack.data_dir / "logs" / "lobby.log").open("a") as log:
        for event in ("planned", "surprise"):
            print(f'{{"event": "{event}", "level": "error"}}', file=log)
        print("Traceback", file=log)
    nats = psutil.Process(stack.pid("nats"))
    os.kill(stack.pid("lobby"), signal.SIGKILL)
    await eventually(lambda: stack.room.processes["lobby"].exit_status)
    with pytest.raises(pytest.fail.Exception) as raised:
        await stack.__aexit__(None)
    faults, logs = str(raised.value).split("--- lobby")
    assert faults.splitlines() == [
        "lobby crashed: it was ended by signal 9",
        "lobby logged an error: event=surprise level=error",
        "lobby logged an error: level=error event=Traceback",
    ]
    assert "event=serving" in logs
    assert is_gone(nats)


async def test_tables_that_players_left_behind_can_be_closed():
    async with (
        Stack(["gateway", "accounts", "ledger", "lobby", "table"]) as stack,
        Client(stack.grpc_address) as client,
    ):
        table = await client.lobby.create_table("big_two", kind="practice", fill_with_bots=True)
        await table.wait_for_turn()
        await stack.close_tables()
        assert (await client.lobby.table(table.id)).closed


async def test_a_condition_that_never_holds_fails_with_its_last_value():
    with pytest.raises(AssertionError, match=r"Still \[\]"):
        await eventually(list, timeout_s=0.1)


async def test_a_start_ends_only_once_the_others_have_reached_the_service():
    async with Stack(["accounts"]) as stack:
        accounts = HealthProbe(stack.room.processes["accounts"].metrics_address)
        ledger = [stack.address("ledger")]
        await eventually(lambda: accounts.misses_any(ledger))
        assert not accounts.misses_any([stack.address("accounts")])
        await stack.start("ledger")
        assert not accounts.misses_any(ledger)
