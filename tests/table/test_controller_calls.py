"""A controller runs a table on a real host, through a crash."""

import pytest

from cardroom_proto.internal.v1 import table_host_pb2 as pb
from cardroom_proto.internal.v1.feed_pb2 import ReadFeedRequest
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.tables.ids import table_id_for
from tests.harness import Stack, eventually
from tests.table.players import BRISK, GRANT_CENTS, SERVICES, WAIT_S, on_turn

HOST = "table-osphe"
STACK_CENTS = 5 * GRANT_CENTS


@pytest.fixture(scope="module")
async def stack():
    async with Stack(SERVICES, games=["osphe"], settings=BRISK | {"turn_time_scale": 10}) as stack:
        yield stack


async def test_a_hand_reaches_the_feed_and_its_stacks_come_back_without_the_ledger(players, stack):
    host, table_id = TableHostServiceStub(stack.channel(HOST)), table_id_for("osphe", "cup")

    async def control(number, **order):
        request = pb.ControlRequest(table_id=table_id, controller="cup", number=number, **order)

        async def answer():
            try:
                return await host.Control(request)
            except Refusal as refusal:
                if not refusal.retryable:
                    raise

        return await eventually(answer)

    clients = [await players.new() for _ in range(2)]
    await host.OpenTable(
        pb.OpenTableRequest(
            table_id=table_id,
            config={"game": "osphe", "kind": "TABLE_KIND_PRIVATE"},
            founders=[{"player_id": c.player_id, "stack_cents": STACK_CENTS} for c in clients],
            controller="cup",
        )
    )
    tables = [await client.watch(table_id) for client in clients]
    mover = await on_turn(tables)
    await control(1, pause={})
    await mover.move("fold")
    result = await tables[0].wait_for_result(timeout_s=WAIT_S)
    expected = {seat.player.player_id: STACK_CENTS + seat.payout_cents for seat in result.seats}
    assert STACK_CENTS not in expected.values()

    leaver = clients[0].player_id
    assert (await control(2, unseat={"player_id": leaver})).stack_cents == expected[leaver]
    await stack.kill(HOST)
    await stack.start(HOST)
    assert (await control(2, unseat={"player_id": leaver})).stack_cents == expected[leaver]
    assert [(await c.wallet.balance()).available_cents for c in clients] == [GRANT_CENTS] * 2

    feed = await FeedServiceStub(stack.channel(HOST)).ReadFeed(ReadFeedRequest(after=0))
    entries = map(pb.HandEntry.FromString, feed.page.entries)
    [hand] = [entry.hand for entry in entries if entry.HasField("hand")]
    assert list(hand.stacks_cents) == list(expected.values())

    # The lobby reads the same feed, and gets past the hand.
    later = await clients[0].lobby.create_table("osphe")

    async def listed():
        return [table.id async for table in clients[0].lobby.tables("osphe")] == [later.id]

    await eventually(listed)
