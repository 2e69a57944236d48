"""Races for chairs and chips."""

import asyncio
from collections import Counter
from functools import partial
from itertools import cycle

import pytest

from cardroom_proto.v1.lobby_pb2 import CreateTableRequest, JoinTableRequest, ListGamesRequest
from cardroom_proto.v1.lobby_pb2_grpc import LobbyServiceStub
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PRACTICE, TableConfig
from tests.harness import eventually
from tests.ledger.operations import as_player
from tests.lobby.room import (
    BIG_TWO_SEAT_CENTS,
    GRANT_CENTS,
    MAX_TABLES,
    ids_of,
    people,
    reason_of,
    refusal_of,
)


def join(client, table_id):
    return reason_of(client.stubs.lobby.JoinTable(JoinTableRequest(table_id=table_id)))


async def create(client, key, game="big_two", **config):
    request = CreateTableRequest(idempotency_key=key, config=TableConfig(game=game, **config))
    return (await client.stubs.lobby.CreateTable(request)).table.id


async def test_chips_for_one_seat_buy_one_of_fifty(room):
    hosts = await room.guests(5)
    table_ids = await asyncio.gather(*(create(h, str(n)) for h in hosts for n in range(10)))
    ann = await room.guest(cents=2 * BIG_TWO_SEAT_CENTS - 1)
    reasons = await asyncio.gather(*(join(ann, table_id) for table_id in table_ids))
    assert Counter(reasons) == {"": 1, "INSUFFICIENT_CHIPS": 49}
    won = table_ids[reasons.index("")]
    assert await room.held_at(ann) == [won]
    assert [t.id async for t in ann.lobby.tables() if ann.player_id in people(t)] == [won]
    assert await room.ledger.chips(ann.player_id) == (BIG_TWO_SEAT_CENTS - 1, BIG_TWO_SEAT_CENTS)


@pytest.mark.parametrize("config", [{}, {"kind": TABLE_KIND_PRACTICE}], ids=["chips", "practice"])
async def test_no_race_takes_a_player_past_their_number_of_tables(room, config):
    ann, bob = await room.guests(2)
    bobs = await bob.lobby.create_table("big_two", kind="practice" if config else "private")
    await ann.lobby.accept_invitation(bobs.invitation_code)
    tries = (reason_of(create(ann, str(n), **config)) for n in range(MAX_TABLES + 5))
    assert Counter(await asyncio.gather(*tries)) == {"": MAX_TABLES, "LIMIT_REACHED": 5}
    refusal = await refusal_of(ann.lobby.join(bobs.id))
    assert (refusal.reason, refusal.metadata["limit"]) == ("LIMIT_REACHED", str(MAX_TABLES))

    own = await anext(ann.lobby.my_tables())
    assert await join(ann, own.id) == ""
    await ann.lobby.leave(own.id)
    await ann.wallet.wait_for_cash_out(own.id)
    assert await join(ann, bobs.id) == ""


@pytest.mark.parametrize("stack", ["sqlite"], indirect=True)  # only the logs are at issue
async def test_a_thousand_buy_ins_without_chips_are_refused_quietly(room):
    hosts = await room.guests(5)
    opened = (create(host, str(n), "osphe") for host in hosts for n in range(5))
    table_ids = await asyncio.gather(*opened)
    paupers = await room.guests(4, cents=1)
    stack = room.stack
    services = [name for name in stack.names if name != "nats"]
    logged = {name: len(stack.logs(name)) for name in services}

    async def keep_trying(client, table_id):
        return [await join(client, table_id) for _ in range(10)]

    tries = await asyncio.gather(*(keep_trying(c, each) for c in paupers for each in table_ids))
    assert Counter(reason for reasons in tries for reason in reasons) == {
        "INSUFFICIENT_CHIPS": 1000
    }
    lines = [line for name in services for line in stack.logs(name)[logged[name] :]]
    assert [line for line in lines if line["level"] != "info"] == []
    assert len(lines) < 100
    assert {await room.ledger.chips(client.player_id) for client in paupers} == {(1, 0)}


async def test_a_hundred_race_for_four_chairs(room):
    host, *crowd = await room.guests(101)
    table_id = await create(host, "k", game="osphe")
    reasons = await asyncio.gather(*(join(client, table_id) for client in crowd))
    assert Counter(reasons) == {"": 4, "TABLE_FULL": 96}
    seated = [client for client, reason in zip(crowd, reasons, strict=True) if not reason]
    assert people(await host.lobby.table(table_id)) == ids_of(host, *seated)

    async def only_the_seated_have_holds():
        return (await room.ledger.audit()).open_hold_count == 5

    await eventually(only_the_seated_have_holds)
    for client in set(crowd) - set(seated):
        assert await room.ledger.chips(client.player_id) == (GRANT_CENTS, 0)
        await room.hang_up(client)


@pytest.mark.parametrize("stack", ["postgresql"], indirect=True)
async def test_two_lobbies_share_one_count_of_practice_tables(room):
    ann, second = await room.guest(), await room.stack.add_replica("lobby")
    lobbies = [LobbyServiceStub(room.stack.channel(name)) for name in ("lobby", second)]
    for lobby in lobbies:
        await eventually(partial(lobby.ListGames, ListGamesRequest(), **as_player(ann.player_id)))
    config = TableConfig(game="big_two", kind=TABLE_KIND_PRACTICE)
    requests = (CreateTableRequest(idempotency_key=str(n), config=config) for n in range(30))
    tries = (
        reason_of(lobby.CreateTable(request, **as_player(ann.player_id)))
        for lobby, request in zip(cycle(lobbies), requests)
    )
    assert Counter(await asyncio.gather(*tries)) == {"": MAX_TABLES, "LIMIT_REACHED": 20}
    assert len([table async for table in ann.lobby.my_tables()]) == MAX_TABLES
    await room.stack.stop(second)
