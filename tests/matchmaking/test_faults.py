"""Quick play while processes die, stall and multiply."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial

import pytest

from cardroom_proto.refusals import DEFAULT_RETRY_MS
from cardroom_proto.v1.lobby_pb2 import CreateTableRequest
from cardroom_proto.v1.matchmaking_pb2 import (
    TICKET_STATUS_CANCELLED,
    TICKET_STATUS_MATCHED,
    CancelTicketRequest,
    CreateTicketRequest,
)
from cardroom_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceStub
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_table.settings import TableSettings
from tests.harness import eventually
from tests.ledger.operations import as_player
from tests.lobby.room import people, reason_of, refusal_of
from tests.matchmaking.queueing import (
    PEOPLE_ONLY_CENTS,
    holds_only_at,
    outcomes,
    queue,
    seated_once_together,
)

on_sqlite = pytest.mark.parametrize("stack", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("stack", ["postgresql"], indirect=True)


@asynccontextmanager
async def frozen(stack, name):
    await stack.freeze(name)
    try:
        yield
    finally:
        await stack.thaw(name)


async def until_a_seating_is_under_way(stack):
    await eventually(lambda: stack.metric("matchmaking", "cardroom_seatings_under_way"))


async def is_being_cancelled(client):
    request = CreateTicketRequest(idempotency_key="another", game="big_two")
    refusal = await refusal_of(client.stubs_once.matchmaking.CreateTicket(request))
    return refusal.reason == "ALREADY_QUEUED" and refusal.retryable


async def test_a_kill_between_grouping_and_seating_seats_each_once_and_keeps_the_queue(room):
    stack = room.stack
    four, later = await room.guests(4), await room.guests(4)
    waiting = await queue(later[:3], stake_cents=2 * PEOPLE_ONLY_CENTS)
    async with frozen(stack, "ledger"):  # so the table hears the call, but can't yet answer it
        tickets = await queue(four)
        await until_a_seating_is_under_way(stack)
        await stack.kill("matchmaking")
    await stack.start("matchmaking")
    await seated_once_together(room, four, tickets)
    last = await queue(later[3:], stake_cents=2 * PEOPLE_ONLY_CENTS)
    await seated_once_together(room, later, waiting + last)


@on_sqlite
async def test_a_seating_that_never_reached_its_table_is_undone_for_those_who_left(room):
    stack = room.stack
    gone, canceller, *others = await room.guests(6)
    await stack.kill("table-big_two")
    _, cancelled, *tickets = await queue([gone, canceller, *others[:2]])
    await until_a_seating_is_under_way(stack)
    await room.hang_up(gone)
    request = CancelTicketRequest(ticket_id=cancelled.id)
    assert await reason_of(canceller.stubs_once.matchmaking.CancelTicket(request)) == "UNAVAILABLE"
    await asyncio.gather(stack.start("table-big_two"), stack.restart("matchmaking"))

    assert (await canceller.matchmaking.cancel(cancelled.id)).status == TICKET_STATUS_CANCELLED
    await seated_once_together(room, others, tickets + await queue(others[2:]))
    for client in (await room.other_device(gone), canceller):
        assert await room.held_at(client) == []


@on_sqlite
async def test_a_cancel_that_comes_too_late_says_where_the_player_sits(room):
    four = await room.guests(4)
    async with frozen(room.stack, "ledger"):
        tickets = await queue(four)
        await until_a_seating_is_under_way(room.stack)
        cancelling = asyncio.create_task(four[0].matchmaking.cancel(tickets[0].id))
        await eventually(partial(is_being_cancelled, four[0]))
    table = await seated_once_together(room, four, tickets)
    final = await cancelling
    assert (final.status, final.table_id) == (TICKET_STATUS_MATCHED, table.id)


@on_sqlite
async def test_a_full_room_tells_the_lobbys_caller_when_to_retry_and_keeps_tickets_waiting(room):
    stack = room.stack
    ann, *four = await room.guests(5)
    usual_bound = TableSettings.model_fields["max_tables_per_host"].default
    await stack.restart("table-big_two", max_tables_per_host=1)
    try:
        await ann.lobby.create_table("big_two")
        request = CreateTableRequest(idempotency_key="k", config=TableConfig(game="big_two"))
        refusal = await refusal_of(ann.stubs_once.lobby.CreateTable(request))
        assert (refusal.reason, refusal.retry_after_ms > DEFAULT_RETRY_MS) == ("OVERLOADED", True)
        tickets = await queue(four)
        refused = partial(
            stack.metric, "matchmaking", "cardroom_seatings_total", reason="OVERLOADED"
        )
        await eventually(refused)
    finally:
        await stack.restart("table-big_two", max_tables_per_host=usual_bound)
    await seated_once_together(room, four, tickets)


@on_sqlite
async def test_a_frozen_leaderboard_keeps_nobody_from_a_table(room):
    four = await room.guests(4)
    defaults = partial(room.stack.metric, "matchmaking", "cardroom_ticket_default_ratings_total")
    before = await defaults()
    async with frozen(room.stack, "leaderboard"):
        await seated_once_together(room, four, await queue(four))
    assert await defaults() == before + 4


@on_sqlite
async def test_a_player_who_leaves_one_gateway_is_still_present_at_another(room):
    second = await room.stack.add_replica("gateway")
    phone, *others = await room.guests(4)
    tablet = await room.other_device(phone, gateway=second)
    ticket, _ = await queue([phone, tablet])
    await room.hang_up(phone)
    await seated_once_together(room, [tablet, *others], [ticket, *await queue(others)])


@on_postgresql
async def test_two_replicas_never_seat_a_player_twice(room):
    stack = room.stack
    names = ["matchmaking", await stack.add_replica("matchmaking")]
    crowd = await room.guests(24)

    async def ask(client, name):
        request = CreateTicketRequest(
            idempotency_key=name, game="big_two", stake_cents=PEOPLE_ONLY_CENTS
        )
        replica = MatchmakingServiceStub(stack.channel(name))
        return (await replica.CreateTicket(request, **as_player(client.player_id))).ticket

    async def ask_both(client):
        await client.stream.open()
        tickets = await asyncio.gather(*(eventually(partial(ask, client, name)) for name in names))
        [table_id] = {final.table_id for final in await outcomes([client] * 2, tickets)}
        return table_id

    table_ids = await asyncio.gather(*map(ask_both, crowd))
    assert list(Counter(table_ids).values()) == [4] * 6
    for client, table_id in zip(crowd, table_ids, strict=True):
        assert client.player_id in people(await client.lobby.table(table_id))
        assert await holds_only_at(room, client, table_id)
    await stack.stop(names[1])
