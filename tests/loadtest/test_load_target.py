"""A load test aimed at a running room, and what it says when that room misbehaves."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing

import pytest
from pydantic import SecretStr

from cardroom_client import Client
from cardroom_client.rankings import board
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.plan import GAMES, Plan, Transport
from cardroom_loadtest.load.results import report, summary
from cardroom_loadtest.load.run import run
from cardroom_loadtest.load.target import find_gateway, remote_target
from cardroom_loadtest.load.tournament.run import run as run_tournament
from cardroom_proto.operator.v1 import accounts_pb2, ledger_pb2
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from tests.harness.stack import Stack
from tests.harness.waiting import eventually

QUICK = {"tables": 2, "seconds": 2, "think_ms": 100, "game": "thirteen", "warm_up_s": 0}


@pytest.fixture(scope="module")
async def stack():
    settings = {"hand_pause_ms": 50, "bot_move_ms": 0, "gateways": 2, "tournament_break_ms": 0}
    async with Stack(games=GAMES, settings=settings) as stack:
        yield stack


async def load(stack, *, on_line=lambda line: None, audited=True, gateways=("gateway",), **plan):
    """Returns once the players have gone, and the room has closed their tables.

    There is a generator process for each gateway.
    """
    plan = Plan(**{"matched_share": 0, **QUICK, **plan})
    key = SecretStr(stack.settings.key("operator_key")) if audited else None
    settings = stack.settings.model_copy(update={"operator_key": key})

    def aim():
        found = [find_gateway(stack.http_url_of(name), plan.transport) for name in gateways]
        return run(plan, remote_target(plan, found, settings), len(found), on_line)

    async def no_chips_are_held():
        ledger = LedgerOperatorServiceStub(stack.operator_channel("ledger"))
        return not (await ledger.AuditLedger(ledger_pb2.AuditLedgerRequest())).open_hold_count

    result = await asyncio.to_thread(aim)
    await eventually(no_chips_are_held)
    return result


async def test_over_grpc_its_players_are_marked_and_unranked_and_cpu_is_null(stack):
    result = await load(
        stack, transport=Transport.GRPC, matched_share=0.5, reconnects_per_s=3, audited=False
    )
    assert (result["tables"], result["connections"], result["matched_tables"]) == (2, 8, 1)
    assert (result["errors"], result["stalled_tables"]) == (0, 0)
    assert min(result["hands"], result["reconnects"]) > 0
    for unknown in ("server_cpu_us_per_move", "server_memory_mib", "ledger_balanced"):
        assert result[unknown] is None
    assert "not audited" in report.page(result)
    assert result["ranked_players"] > 0  # on the boards that only such players see

    accounts = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
    marked = await accounts.ListLoadTestPlayers(accounts_pb2.ListLoadTestPlayersRequest())
    assert len(marked.player_ids) == 8
    async with Client(stack.grpc_address) as person:
        assert (await person.rankings.summary(board("points", "thirteen"))).player_count == 0


async def test_a_tournament_needs_the_operators_key_and_is_hidden_from_real_players(stack):
    plan = Plan(0, 0, think_ms=0, transport=Transport.GRPC, game="pai_gow", entrants=8)

    def aim(key):
        settings = stack.settings.model_copy(update={"operator_key": key})
        found = [find_gateway(stack.http_url_of("gateway"), plan.transport)]
        return run_tournament(plan, remote_target(plan, found, settings), lambda line: None)

    with pytest.raises(LoadTestError, match="CARDROOM_OPERATOR_KEY"):
        await asyncio.to_thread(aim, None)
    result = await asyncio.to_thread(aim, SecretStr(stack.settings.key("operator_key")))
    assert (result["placed"], result["paid_cents"], result["errors_by_kind"]) == (8, 8_000, {})
    assert (result["hands"], result["table_changes"], result["server_cores"]) == (6, 16, None)
    async with Client(stack.http_url_of("gateway")) as client:
        assert [each async for each in client.tournaments.listings(ended=True)] == []


async def test_several_processes_play_every_game_through_several_gateways(stack):
    gateways = ("gateway", "gateway-2")
    result = await load(
        stack, gateways=gateways, game="mixed", tables=10, matched_share=0.5, stall_ms=30_000
    )
    assert (result["tables"], result["matched_tables"], result["connections"]) == (10, 5, 46)
    assert (result["errors"], result["stalled_tables"], result["ledger_balanced"]) == (0, 0, True)
    assert all(result["games"][game]["moves"] for game in GAMES)


async def test_bots_take_the_other_chairs(stack):
    result = await load(
        stack,
        game="mixed",
        tables=5,
        people_per_table=2,
        matched_share=0.5,
        think_ms=10,
        stall_ms=30_000,
    )
    assert (result["tables"], result["matched_tables"], result["connections"]) == (5, 0, 10)
    assert (result["errors"], result["stalled_tables"], result["ledger_balanced"]) == (0, 0, True)
    assert (result["set_up_errors_by_kind"], result["offered_moves_per_s"]) == ({}, None)
    assert all(result["games"][game]["moves"] for game in GAMES)
    assert "offered" not in summary.in_words(result)


async def test_players_come_and_go_and_all_have_gone_at_the_end(stack):
    result = await load(stack, tables=3, seconds=4, stay_s=0.1, spectators=2, rankings_per_s=20)
    assert (result["errors_by_kind"], result["ledger_balanced"]) == ({}, True)
    assert result["replaced_tables"] > 0
    assert "gave way to new guests" in summary.in_words(result)


async def test_refusals_past_capacity_are_no_errors_and_their_hint_is_honoured(stack):
    await stack.restart("table-thirteen", max_tables_per_host=3)
    try:
        result = await load(stack, tables=3, late_tables=2)
    finally:
        await stack.restart("table-thirteen", max_tables_per_host=1_000)
    assert (result["tables"], result["refused_tables"], result["errors"]) == (3, 2, 0)
    asks_each = 1 + result["seconds"] * 1000 // result["retry_hint_ms"]
    assert 2 <= result["table_refusals"] <= 2 * asks_each
    assert result["ledger_balanced"]
    assert not summary.has_failed(result)
    assert "Only 3 of 5 tables were seated." in summary.warnings(result)


async def test_a_frozen_room_shows_as_stalls_errors_and_latency(stack):
    def freeze_for_the_window(line):
        if line.startswith("Spread after"):
            os.kill(stack.pid("gateway"), signal.SIGSTOP)
        elif line.startswith("Leaving"):
            os.kill(stack.pid("gateway"), signal.SIGCONT)

    result = await load(stack, on_line=freeze_for_the_window, seconds=1, stall_ms=1_000)
    assert (result["moves"], result["stalled_tables"]) == (0, 2)
    assert list(result["errors_by_kind"]) == ["act: unanswered"]
    assert result["p50_ms"] > 1_000
    assert summary.has_failed(result)
    assert "Stalled tables: 2." in report.page(result)


async def test_a_gateways_crash_is_an_error_from_which_the_players_recover(stack):
    loop = asyncio.get_running_loop()
    restarts = []

    def crash(line):
        if line.startswith("Measuring"):
            restarts.append(asyncio.run_coroutine_threadsafe(stack.restart("gateway"), loop))

    result = await load(stack, on_line=crash, stall_ms=30_000)
    await asyncio.wrap_future(restarts[0])
    assert result["errors_by_kind"]["stream: The stream broke. (UNAVAILABLE)"] == 8
    assert (result["tables"], result["stalled_tables"], result["ledger_balanced"]) == (2, 0, True)
    assert summary.has_failed(result)


async def test_a_ledger_that_does_not_balance_fails_the_test(stack):
    def forge(cents):
        with closing(sqlite3.connect(stack.data_dir / "ledger.sqlite3", timeout=30)) as file, file:
            file.execute("UPDATE house SET cents = cents + ? WHERE name = 'commission'", [cents])

    stack.expect_error("audit_failed")
    forge(1)
    try:
        result = await load(stack, tables=1, seconds=1)
    finally:
        forge(-1)
    assert (result["errors"], result["ledger_balanced"]) == (0, False)
    assert summary.has_failed(result)
    assert result["ledger_faults"][0] in summary.warnings(result)


async def test_a_limit_for_each_address_ends_the_test_with_the_remedy(stack):
    await stack.restart("gateway", max_sign_ups_per_hour_per_address=2)
    try:
        with pytest.raises(LoadTestError, match=r"too many sign-ups.*limit_exempt_networks"):
            await load(stack)
    finally:
        await stack.restart("gateway", max_sign_ups_per_hour_per_address=1_000)


async def test_a_target_that_is_no_room_is_named(stack):
    async def complaint(target):
        with pytest.raises(LoadTestError) as raised:
            await asyncio.to_thread(find_gateway, target, Transport.WS)
        return str(raised.value)

    assert "Nothing answers at" in await complaint(f"127.0.0.1:{stack.spare_port()}")
    assert "is not a room's HTTP port" in await complaint(stack.grpc_address)
