"""The operator's calls on tables, and what a host does with a game whose code is at fault."""

import asyncio
import os
from functools import partial
from pathlib import Path

import pytest

from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.operator.v1 import table_pb2 as pb
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_room.tables.ids import table_id_for
from tests.harness import Stack, eventually
from tests.table.players import (
    BRISK,
    GRANT_CENTS,
    SERVICES,
    WAIT_S,
    act,
    audit,
    make_moves,
    on_turn,
    operator,
    paid,
    play_last_hand,
    play_out,
    position,
    record_of,
    until,
)

HOST = "table-big_two"


@pytest.fixture(scope="module")
def fault_file(tmp_path_factory):
    return tmp_path_factory.mktemp("faulty") / "fault"


@pytest.fixture
def plant(fault_file):
    yield fault_file.write_text
    fault_file.write_text("")


@pytest.fixture(scope="module")
async def stack(fault_file):
    await asyncio.to_thread(fault_file.write_text, "")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent / "faulty"), prepend=os.pathsep)
        patch.setenv("PLANTED_FAULT", str(fault_file))
        async with Stack(SERVICES, settings=BRISK) as stack:
            yield stack
            assert (await audit(stack)).balanced


async def cash_outs(clients, table):
    waits = (client.wallet.wait_for_cash_out(table.id, timeout_s=WAIT_S) for client in clients)
    return [balance.available_cents for balance in await asyncio.gather(*waits)]


async def open_table(stack, client, name):
    request = OpenTableRequest(
        table_id=table_id_for("big_two", name),
        config=TableConfig(game="big_two"),
        founders=[Entrant(player_id=client.player_id)],
    )
    return await TableHostServiceStub(stack.channel(HOST)).OpenTable(request, wait_for_ready=True)


async def test_maintenance_finishes_hands_deals_no_more_and_outlasts_a_restart(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await on_turn(tables)
    updates = clients[0].stream.frames("update")
    await operator(stack).SetMaintenance(pb.SetMaintenanceRequest(on=True, notice="Back at six."))
    assert (await anext(updates)).update.maintenance_notice == "Back at six."
    await play_out(tables)

    async def no_hand_is_open():
        return not (await operator(stack).GetHosting(pb.GetHostingRequest())).open_hand_count

    await eventually(no_hand_is_open)
    await stack.restart(HOST)
    with pytest.raises(Refusal, match="Back at six") as refused:
        await open_table(stack, clients[0], "in maintenance")
    assert (refused.value.reason, refused.value.retryable) == ("MAINTENANCE", True)
    assert await no_hand_is_open()

    await operator(stack).SetMaintenance(pb.SetMaintenanceRequest(on=False))
    await on_turn(tables)
    await play_last_hand(clients, tables)


async def test_a_table_is_found_inspected_and_closed_once_its_hand_is_paid(players, stack):
    clients, tables = await players.at_table("big_two", 4, kind="private")
    table = await on_turn(tables)
    listing = pb.ListOpenTablesRequest(player_id=clients[2].player_id)
    assert [t.id for t in (await operator(stack).ListOpenTables(listing)).tables] == [table.id]
    seen = await operator(stack).InspectTable(pb.InspectTableRequest(table_id=table.id))
    assert seen.hand == table.hand
    assert [(s.player_id, s.connected) for s in seen.sittings] == [
        (client.player_id, True) for client in clients
    ]

    assert not (await operator(stack).CloseTable(pb.CloseTableRequest(table_id=table.id))).closed
    result = await play_out(tables)
    await until(table, lambda table: table.closed)
    assert await cash_outs(clients, table) == paid(result)
    fetched = await operator(stack).FetchHand(pb.FetchHandRequest(hand_id=result.hand_id))
    assert record_of(fetched.hand) == record_of(result)


async def test_closing_a_table_can_void_its_hand(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 2)
    await operator(stack).CloseTable(pb.CloseTableRequest(table_id=tables[0].id, void_hand=True))
    await until(tables[0], lambda table: table.closed)
    assert tables[0].result.voided
    assert await cash_outs(clients, tables[0]) == [GRANT_CENTS] * 4


@pytest.mark.parametrize("fault", ["a pass raises", "a pass never ends"])
async def test_a_move_that_breaks_the_game_is_refused_and_counted(players, stack, plant, fault):
    stack.expect_error("move_failed")
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 1)
    mover, before = await on_turn(tables), position(tables)
    counted = await stack.metric(HOST, "cardroom_table_faults_total", result="move_refused")
    plant(fault)
    answer = await clients[mover.seat].stream.settle(act(mover, "pass"))
    plant("")
    assert (answer.refusal.reason, position(tables)) == ("INTERNAL", before)
    assert await stack.metric(HOST, "cardroom_table_faults_total", result="move_refused") > counted
    result, balances = await play_last_hand(clients, tables)
    assert (result.voided, balances) == (False, paid(result))


async def test_a_snapshot_that_fails_reloads_nothing(players, stack, plant):
    stack.expect_error("command_failed")
    clients, tables = await players.at_table("big_two", 4)
    await on_turn(tables)
    dropped = partial(stack.metric, HOST, "cardroom_table_shard_moves_total", cause="dropped")
    before, spectator = await dropped(), await players.new()
    plant("a snapshot raises")
    with pytest.raises(Refusal, match="INTERNAL"):
        await spectator.watch(tables[0].id)
    plant("")
    await play_last_hand(clients, tables)
    assert await dropped() == before


async def test_a_player_whose_move_reloads_the_table_cannot_do_so_again(players, stack, plant):
    stack.expect_error("table_failed")
    clients, tables = await players.at_table("big_two", 4)
    plant("the payout raises")
    while True:
        mover = await on_turn(tables)
        send, command = clients[mover.seat].stream.settle, act(mover)
        if (answer := await send(command)).HasField("refusal"):
            break
        await until(mover, lambda table, answer=answer: table.sequence >= answer.sequence)
    plant("")
    assert "the clock moves for you" in (await send(act(mover))).refusal.message
    assert mover.result is None
    await operator(stack).CloseTable(pb.CloseTableRequest(table_id=mover.id, void_hand=True))


async def test_a_table_that_fails_again_and_again_is_closed_and_refunded(players, stack, plant):
    for event in ("table_failed", "hand_voided"):
        stack.expect_error(event)
    neighbours = await players.at_table("big_two", 4)
    await on_turn(neighbours[1])
    plant("the deal raises")
    clients, [table] = await players.at_table("big_two", 1)
    await table.add_bots()
    assert await cash_outs(clients, table) == [GRANT_CENTS]
    plant("")
    result, balances = await play_last_hand(*neighbours)
    assert balances == paid(result)


async def test_a_step_of_the_wall_clock_neither_ends_a_turn_nor_stops_the_bots(players, plant):
    clients, [table] = await players.at_table("big_two", 1, bot_count=3, turn_seconds=30)
    await on_turn([table])
    decision, deadline_ms = table.decision, table.deadline_ms
    for step_s in (3_600, -3_600):
        plant(f"the clock is off by {step_s}")
        shown_ms = deadline_ms + step_s * 1000
        await until(table, lambda t, ms=shown_ms: abs((t.deadline_ms or 0) - ms) < 1_000)
        assert table.decision == decision
    result, balances = await play_last_hand(clients, [table])
    assert balances == paid(result)
    assert result.ended_at_ms < deadline_ms - 3_000_000


async def test_a_full_host_refuses_new_tables_with_a_retry_hint(players, stack):
    await stack.restart(HOST, max_tables_per_host=1)
    clients, tables = await players.at_table("big_two", 4)
    with pytest.raises(Refusal, match="OVERLOADED") as refused:
        await open_table(stack, clients[0], "one too many")
    assert refused.value.retry_after_ms > 0
    await on_turn(tables)
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)
