"""Processes are killed, frozen and cut off in mid-hand."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.harness import Stack
from tests.table.players import (
    BRISK,
    SERVICES,
    WAIT_S,
    Players,
    act,
    audit,
    caught_up,
    make_moves,
    on_turn,
    paid,
    play_last_hand,
    play_out,
    position,
    record_of,
    until,
)

HOST = "table-big_two"


@pytest.fixture(scope="module")
async def stack(database):
    games = ("big_two", "osphe")
    async with Stack(SERVICES, games=games, database=database, settings=BRISK) as stack:
        yield stack
        assert (await audit(stack)).balanced


async def test_a_killed_host_goes_on_from_the_last_acknowledged_move(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 5)
    mover = await on_turn(tables)
    send, command = clients[mover.seat].stream.settle, act(mover)
    answer = await send(command)
    await stack.kill(HOST)
    await caught_up(tables)
    before = position(tables)
    await stack.start(HOST)

    assert await send(command) == answer
    for table in tables:
        await table.refresh()
    assert position(tables) == before
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)


async def test_no_acknowledged_move_is_lost_when_a_busy_host_is_killed(players, stack):
    seated = await asyncio.gather(*(players.at_table("big_two", 2, bot_count=2) for _ in range(6)))
    acknowledged = []

    async def play(client, table):
        await table.wait_for_turn(timeout_s=WAIT_S)
        await table.leave(after_hand=True)
        while await until(table, lambda table: table.decision or table.result) != table.result:
            command = act(table)
            answer = await client.stream.settle(command)
            assert not answer.HasField("refusal")
            decision, move = command.act.decision, table.game.write_move(command.act.move)
            acknowledged.append((decision.hand_id, decision.step - 1, f"{decision.seat} {move}"))
            if len(acknowledged) == 25:
                await stack.restart(HOST)
            await until(table, lambda table, answer=answer: table.sequence >= answer.sequence)
        return await client.wallet.wait_for_cash_out(table.id, timeout_s=WAIT_S)

    everyone = [pair for clients, tables in seated for pair in zip(clients, tables, strict=True)]
    balances = await asyncio.gather(*(play(*pair) for pair in everyone))
    results = {table.result.hand_id: table.result for _, table in everyone}
    assert len(acknowledged) > 50
    for hand_id, place, move in acknowledged:
        assert record_of(results[hand_id])["moves"][place] == move
    owed = [cents for result in results.values() for cents in paid(result)]
    assert [balance.available_cents for balance in balances] == owed


async def test_one_games_host_dies_while_another_plays_on(players, stack):
    stud = await players.at_table("osphe", 2)
    await on_turn(stud[1])
    before = position(stud[1])
    await stack.kill("table-osphe")
    clients, tables = await players.at_table("big_two", 1, bot_count=3)
    await on_turn(tables)
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)

    await stack.start("table-osphe")
    for table in stud[1]:
        await table.refresh()
    assert position(stud[1]) == before
    result, balances = await play_last_hand(*stud)
    assert balances == paid(result)


async def test_stopping_and_starting_everything_keeps_players_chips_and_hands(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 6)
    before, held = position(tables), await clients[0].wallet.balance()
    for client in clients:
        await client.close()
    await asyncio.gather(*map(stack.stop, stack.names))
    await stack.start("nats")
    await asyncio.gather(*(stack.start(name) for name in stack.names if name != "nats"))

    clients = [await players.new(device_key=client.device_key) for client in clients]
    tables = [await client.watch(tables[0].id) for client in clients]
    assert (position(tables), await clients[0].wallet.balance()) == (before, held)
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)


async def test_a_hand_that_ends_while_the_ledger_is_down_is_paid_once_later(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await on_turn(tables)
    await stack.kill("ledger")
    for table in tables:
        await table.leave(after_hand=True)
    result = await play_out(tables)
    await stack.restart(HOST)
    await stack.start("ledger")
    balances = [await c.wallet.wait_for_cash_out(tables[0].id, timeout_s=WAIT_S) for c in clients]
    assert [balance.available_cents for balance in balances] == paid(result)


async def test_a_new_connection_plays_on_when_the_old_half_open_one_closes(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    second = await stack.add_replica("gateway")
    old = await players.new(second, device_key=clients[0].device_key, reconnect_for_s=0)
    await clients[0].close()
    tables[0] = await old.watch(tables[0].id)
    await make_moves(tables, 2)
    await stack.freeze(second)

    clients[0] = await players.new(device_key=old.device_key)
    tables[0] = await clients[0].watch(tables[0].id)
    await make_moves(tables, 2)
    assert tables[0].events == tables[1].events
    await stack.kill(second)
    await make_moves(tables, 4)  # eight in all: a hand can end on the ninth
    assert tables[0].seated
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)


async def test_nothing_is_acknowledged_or_shown_while_the_database_takes_no_writes():
    async with Stack(SERVICES, settings=BRISK) as stack, Players(stack) as players:
        clients, tables = await players.at_table("big_two", 4)
        mover = await on_turn(tables)
        before = position(tables)
        with closing(sqlite3.connect(stack.data_dir / "table_big_two.sqlite3", timeout=30)) as file:
            file.execute("BEGIN IMMEDIATE")
            command = act(mover)
            answer = await clients[mover.seat].stream.send(command)
            assert (answer.refusal.reason, position(tables)) == ("UNAVAILABLE", before)
        assert not (await clients[mover.seat].stream.settle(command)).HasField("refusal")
        result, balances = await play_last_hand(clients, tables)
        assert balances == paid(result)
