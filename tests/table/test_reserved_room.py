"""A room's limits, and its lobby, as a tournament's tables meet them on real hosts."""

from unittest.mock import Mock

import pytest

from cardroom_proto.internal.v1 import table_host_pb2 as pb
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.table_pb2 import CHAIR_STATUS_ABSENT
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.tables.ids import SHARDS, shard_of, table_id_for
from cardroom_table.api.host_api import TableHostApi
from cardroom_table.host.capacity import Reservations
from tests.harness import Stack, eventually
from tests.table.players import BRISK, SERVICES, play_out

GAME = "thirteen"
LIMITS = {"max_tables_per_host": 2, "max_tables_per_player": 1, "guests": "practice"}


@pytest.fixture(scope="module")
async def stack():
    async with Stack(SERVICES, games=[GAME], settings=BRISK | LIMITS) as stack:
        yield stack


def test_room_is_kept_until_it_is_used_replaced_or_too_old():
    reservations = Reservations()
    reservations.keep("cup", {"a", "b", "c"}, until_s=10)
    reservations.keep("shield", {"d", "e"}, until_s=20)
    reservations.keep("shield", {"d"}, until_s=20)
    reservations.use("cup", "a")
    assert [reservations.table_count(now_s) for now_s in (9, 10, 20)] == [3, 1, 0]


async def test_each_host_keeps_room_for_its_own_share():
    apis = [
        TableHostApi(Mock(), Mock(shards=range(number, SHARDS, 3)), Mock(), Mock(), Mock())
        for number in range(3)
    ]

    def call(table_id, send):
        owner = apis[shard_of(table_id) % 3]
        return send(Mock(ReserveRoom=lambda request: owner.reserve_room(request, None)))

    table_ids = [table_id_for(GAME, "cup", str(number)) for number in range(40)]
    await TableHosts.reserve_room(Mock(call=call), "cup", table_ids, 60_000)
    shares = [sum(shard_of(each) % 3 == number for each in table_ids) for number in range(3)]
    assert [api._reservations.table_count(0) for api in apis] == shares


async def test_no_limit_keeps_an_entrant_from_a_table_that_anyone_may_watch(players, stack):
    host = TableHostServiceStub(stack.channel(f"table-{GAME}"))
    ann, bo, gone, fan = [await players.new() for _ in range(4)]
    gone_id = gone.player_id
    await gone.account.delete()
    table_ids = [table_id_for(GAME, "cup", str(number)) for number in range(3)]

    def opening(table_id, **fields):
        return pb.OpenTableRequest(
            table_id=table_id,
            config={"game": GAME, "kind": "TABLE_KIND_PRIVATE"},
            founders=[{"player_id": each} for each in (ann.player_id, bo.player_id, gone_id)],
            controller="cup",
            pause_after_hands=1,
            open_to_spectators=True,
            **fields,
        )

    reserve = pb.ReserveRoomRequest(controller="cup", table_ids=table_ids[:2], keep_ms=600_000)
    assert not (await host.ReserveRoom(reserve)).other_table_ids
    with pytest.raises(Refusal, match="OVERLOADED"):
        await host.OpenTable(opening(table_ids[2]))
    for table_id in table_ids:
        table = (await host.OpenTable(opening(table_id, reserved=True))).table
    assert table.chairs[2].status == CHAIR_STATUS_ABSENT

    watched = await fan.watch(table.id)
    result = await play_out([await client.watch(table.id) for client in (ann, bo)])
    assert (await fan.history.hand(GAME, result.hand_id)).tournament_id == "cup"
    assert not watched.has_chair
    assert not (await ann.lobby.join(table.id)).invitation_code

    async def own_tables():
        return {table.id async for table in ann.lobby.my_tables()} == set(table_ids)

    await eventually(own_tables)
    assert [table async for table in fan.lobby.tables(GAME)] == []

    for table_id in table_ids[:2]:
        close = pb.ControlRequest(
            table_id=table_id, controller="cup", number=1, close={"void_hand": True}
        )
        await host.Control(close)
    await ann.lobby.create_table(GAME, kind="practice")
