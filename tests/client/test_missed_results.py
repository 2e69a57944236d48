"""A hand that ends during a break which no update covers is fetched, and told in its place."""

import asyncio

import pytest

from cardroom_client import Client
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.update_pb2 import TableUpdate
from tests.client.scripted import PLAYER_ID, TABLE_ID, ScriptedGateway
from tests.client.steps import refused

TABLE = {"id": TABLE_ID, "config": {"game": "pai_gow"}}
LAST_SEEN = {
    "a bet": ("HAND_PHASE_BETTING", {"bet_cents": 100}),
    "the shuffle": ("HAND_PHASE_SHUFFLING", {"seat": 0}),
    "the play": ("HAND_PHASE_PLAYING", {"seat": 0}),
}


def snapshot(sequence, **fields):
    return TableUpdate(
        table_id=TABLE_ID, sequence=sequence, snapshot=True, **{"table": TABLE} | fields
    )


def result(hand_id):
    return {"hand_id": hand_id, "seats": [{"player": {"player_id": PLAYER_ID}}]}


@pytest.fixture
async def server():
    async with ScriptedGateway() as server:
        server.hands["missed"] = result("missed")
        yield server


@pytest.fixture(params=LAST_SEEN)
async def table(server, request):
    phase, you = LAST_SEEN[request.param]
    first = snapshot(1, hand={"id": "missed", "phase": phase}, you=you)
    async with Client(server.endpoints) as client:
        table, _ = await asyncio.gather(client.watch(TABLE_ID), server.answer("watch", first))
        yield table


async def next_id(table):
    return (await table.wait_for_result(timeout_s=10)).hand_id


async def test_it_comes_before_a_later_hand_and_the_closing(server, table):
    server.send(update=snapshot(90, table=TABLE | {"closed": True}, result=result("later")))

    assert [await next_id(table), await next_id(table)] == ["missed", "later"]
    with refused("TABLE_CLOSED"):
        await next_id(table)


async def test_it_comes_though_the_table_has_gone(server, table):
    server.send(update=TableUpdate(table_id=TABLE_ID, sequence=90))
    await server.answer("watch", refusal=Refusal("TABLE_CLOSED", "Closed.").to_message())

    assert await next_id(table) == "missed"
    with refused("TABLE_CLOSED"):
        await next_id(table)


async def test_play_hands_ends_with_it_though_the_host_has_forgotten_the_table(server, table):
    server.send(update=TableUpdate(table_id=TABLE_ID, sequence=90))
    await server.answer("watch", refusal=Refusal("TABLE_NOT_FOUND", "Gone.").to_message())

    assert [each.hand_id async for each in table.play_hands(None)] == ["missed"]


async def test_play_hand_returns_it_though_the_chair_has_gone(server, table):
    server.send(update=snapshot(90))

    assert (await table.play_hand(None, timeout_s=10)).hand_id == "missed"


async def test_one_that_was_never_dealt_holds_nothing_up(server, table):
    server.hands.clear()
    server.send(update=snapshot(90))

    with refused("NOT_SEATED"):
        await table.play_hand(None, timeout_s=10)
