"""Two hosts of one game share its shards, on PostgreSQL."""

import asyncio

import pytest

from cardroom_proto.internal.v1.table_host_pb2 import ShowTableRequest
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.operator.v1.table_pb2 import DrainHostRequest, GetHostingRequest
from cardroom_proto.refusals import Refusal
from cardroom_room.tables.ids import SHARDS, shard_of
from tests.harness import Stack, eventually
from tests.table.players import (
    BRISK,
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
    until,
)

HOSTS = ("table-big_two", "table-big_two-2")


@pytest.fixture(scope="module")
async def stack(postgresql):
    settings = {**BRISK, "hosts_per_game": 2}
    async with Stack(SERVICES, database=postgresql, settings=settings) as stack:
        yield stack
        assert (await audit(stack)).balanced


@pytest.fixture(autouse=True)
async def _evenly_spread(stack):
    await spread(stack, dict.fromkeys(HOSTS, SHARDS // 2))


async def spread(stack, counts):
    async def is_so():
        return {h: await stack.metric(h, "cardroom_table_shards") for h in counts} == counts

    await eventually(is_so)


async def owner_and_other(stack, table):
    hosting = await operator(stack).GetHosting(GetHostingRequest(), wait_for_ready=True)
    [address] = [host.address for host in hosting.hosts if shard_of(table.id) in host.shards]
    return sorted(HOSTS, key=lambda host: stack.address(host) != address)


async def redirect_of(stack, host, client, table):
    show = ShowTableRequest(table_id=table.id, player_id=client.player_id)
    try:
        await TableHostServiceStub(stack.channel(host)).ShowTable(show)
    except Refusal as refusal:
        return refusal.metadata.get("owner")


async def test_a_frozen_host_is_replaced_and_can_write_nothing_when_it_thaws(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 3)
    owner, other = await owner_and_other(stack, tables[0])
    assert await redirect_of(stack, other, clients[0], tables[0]) == stack.address(owner)
    mover = await on_turn(tables)
    await stack.freeze(owner)
    # The frozen host has this move in its socket, and will read it when it thaws.
    answer = await clients[mover.seat].stream.settle(act(mover))
    assert not answer.HasField("refusal")
    await make_moves(tables, 2)
    await spread(stack, {other: SHARDS})
    before = position(tables)

    await stack.thaw(owner)
    await spread(stack, {owner: SHARDS // 2, other: SHARDS // 2})
    for table in tables:
        await table.refresh()
    assert position(tables) == before
    assert len(tables[0].events) == 6
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)


async def test_a_killed_hosts_hands_go_on_at_the_other(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 3)
    owner, other = await owner_and_other(stack, tables[0])
    await stack.kill(owner)
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)
    await spread(stack, {other: SHARDS})
    await stack.start(owner)


async def test_a_host_that_is_told_to_stop_hands_its_shards_over_first(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 3)
    owner, other = await owner_and_other(stack, tables[0])
    earlier = len(stack.logs(owner, "shards_handed_over"))
    await stack.stop(owner)
    handed = stack.logs(owner, "shards_handed_over")[earlier:]
    assert sum(line["shards"] for line in handed) == SHARDS // 2
    assert await stack.metric(other, "cardroom_table_shards") == SHARDS
    await make_moves(tables, 2)
    await stack.start(owner)
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)


async def test_a_drained_host_takes_no_shards_until_that_is_undone(players, stack):
    clients, tables = await players.at_table("big_two", 4)
    await make_moves(tables, 1)
    owner, other = await owner_and_other(stack, tables[0])
    await operator(stack).DrainHost(DrainHostRequest(address=stack.address(owner)))
    await spread(stack, {owner: 0, other: SHARDS})
    with pytest.raises(Refusal, match="No other host"):
        await operator(stack).DrainHost(DrainHostRequest(address=stack.address(other)))
    result, balances = await play_last_hand(clients, tables)
    assert balances == paid(result)
    await operator(stack).DrainHost(DrainHostRequest(address=stack.address(owner), undo=True))
    await spread(stack, {owner: SHARDS // 2})


async def test_a_client_is_told_of_a_table_that_closed_while_it_was_cut_off(players, stack):
    [founder], [table] = await players.at_table("big_two", 1, bot_count=3)
    await table.leave(after_hand=True)
    await table.wait_for_turn(timeout_s=WAIT_S)
    owner, other = await owner_and_other(stack, table)
    # This gateway knows of one host alone, and hears of no other.
    addresses = {name: stack.settings.address(name) for name in stack.settings.service_names()}
    addresses[HOSTS[0]] = stack.address(owner)
    no_bus = f"nats://127.0.0.1:{stack.spare_port()}"
    gateway = await stack.add_replica("gateway", addresses=addresses, nats_url=no_bus)
    stranded = await players.new(gateway, device_key=founder.device_key)
    await stranded.watch(table.id)
    frames = stranded.stream.frames("watch_ended")

    await stack.kill(owner)
    await play_out([table])
    await until(table, lambda table: table.closed)

    async def is_done():
        return not (await operator(stack, other).GetHosting(GetHostingRequest())).open_table_count

    await eventually(is_done)
    await stack.stop(other)
    await stack.start(owner)
    ended = (await asyncio.wait_for(anext(frames), WAIT_S)).watch_ended
    assert (ended.table_id, ended.cause.reason) == (table.id, "TABLE_NOT_FOUND")
    await asyncio.gather(stack.start(other), stack.stop(gateway))
