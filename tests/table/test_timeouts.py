"""Real clocks, with turns of a fraction of a second."""

import asyncio

import pytest

from cardroom_proto.v1.update_pb2 import LEAVE_CAUSE_TIMEOUTS
from tests.harness import Stack, eventually
from tests.table.players import BRISK, SERVICES, WAIT_S, act, on_turn, paid, record_of, until

HOST = "table-big_two"


@pytest.fixture(scope="module")
async def stack():
    async with Stack(SERVICES, settings=BRISK | {"turn_time_scale": 0.004}) as stack:
        yield stack


async def table_seen_from_the_deal(players):
    """Turns are short, so listen before the last player sits."""
    clients, tables = await players.at_table("big_two", 3)
    updates = tables[0].updates()
    clients.append(await players.new())
    tables.append(await clients[-1].lobby.join(tables[0].id))
    return clients, tables, updates


async def test_a_hand_ends_and_is_paid_though_everyone_is_silent(players):
    clients, tables, updates = await table_seen_from_the_deal(players)
    events = [event async for update in updates for event in update.events]
    result = tables[0].result
    balances = [
        await c.wallet.wait_for_cash_out(result.table_id, timeout_s=WAIT_S) for c in clients
    ]
    assert [balance.available_cents for balance in balances] == paid(result)
    assert [e.left.cause for e in events if e.HasField("left")] == [LEAVE_CAUSE_TIMEOUTS] * 4


async def test_a_move_that_meets_its_deadline_is_made_or_timed_out_but_never_both(players, stack):
    await stack.restart(HOST, timeouts_to_leave=1_000)
    clients, tables, updates = await table_seen_from_the_deal(players)
    answers = {}

    def turn_or_end(table):
        """Read at the very update, since the turn may be gone by the time a waiter runs."""
        return (act(table), table.deadline_ms) if table.decision else table.result and (None, 0)

    async def play_late(client, table):
        lateness_ms = 0
        await table.leave(after_hand=True)
        while (turn := await until(table, turn_or_end))[0]:
            command, deadline_ms = turn
            step, left_ms = command.act.decision.step, deadline_ms - client.stream.server_time_ms()
            await asyncio.sleep((left_ms + lateness_ms) / 1000)
            answer = answers[step] = await client.stream.settle(command)
            # Home in on the deadline from both sides.
            lateness_ms += -15 if answer.HasField("refusal") else 15
            await until(table, lambda t, step=step: not t.decision or t.decision.step != step)

    await asyncio.gather(*map(play_late, clients, tables))
    turns = [u for u in [u async for u in updates] if any(e.HasField("game") for e in u.events)]
    timed_out = [any(event.HasField("timed_out") for event in turn.events) for turn in turns]
    assert len(turns) == len(record_of(tables[0].result)["moves"])
    assert {answer.refusal.reason for answer in answers.values()} == {"", "STALE_DECISION"}
    for step, answer in answers.items():
        assert timed_out[step - 1] == answer.HasField("refusal")


@pytest.mark.parametrize(
    ("process", "down", "up"),
    [
        ("gateway", "kill", "start"),
        ("gateway", "stop", "start"),
        (HOST, "kill", "start"),
        (HOST, "freeze", "thaw"),
    ],
)
async def test_nobody_is_timed_out_for_our_outage(players, stack, process, down, up):
    await stack.restart(HOST, turn_time_scale=0.15)
    clients, tables = await players.at_table("big_two", 4)
    mover = await on_turn(tables)
    decision, deadline_ms = mover.decision, mover.deadline_ms
    await getattr(stack, down)(process)
    await eventually(lambda: clients[0].stream.server_time_ms() > deadline_ms + 500)
    await getattr(stack, up)(process)
    await until(mover, lambda table: (table.deadline_ms or 0) > deadline_ms)
    assert (mover.decision, mover.events) == (decision, [])
