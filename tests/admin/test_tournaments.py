"""Tournaments from the operator's side: commands, the audit, events and metrics."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.leaderboard_pb2 import BOARD_MEASURE_PRIZES, Board
from tests.admin.play import GRANT_CENTS
from tests.harness import eventually
from tests.leaderboard.clients import Boards
from tests.ledger.operations import Ledger, unique
from tests.ledger.test_escrow import pay


async def schedule(admin, *flags):
    opened = await admin("schedule-tournament", "osphe", "--name", "Cup", "--fee", 100, *flags)
    return opened["tournament"]["id"]


async def cents(client):
    return (await client.wallet.balance()).available_cents


async def logged(admin, tournament_id, count):
    async def events():
        found = (await admin("events", "--type", "tournament.*", "--limit", 1_000))["events"]
        own = [event for event in found if tournament_id in str(event)]
        return own if len(own) >= count else None

    return await eventually(events)


async def test_a_cheat_is_disqualified_and_the_prize_waits_for_the_ledger(admin, connect, stack):
    ann, bob = await connect(name="Ann"), await connect(name="Bob")
    cup = await schedule(admin, "--max-entrants", 2, "--added", 50)
    assert "TOURNAMENT_NOT_STARTED" in await admin.complaint("pause-tournament", cup)
    await admin("end-series", cup)
    for client in (ann, bob):
        await client.tournaments.enter(cup)
    assert "paused" in await admin.text("pause-tournament", cup)
    assert "running" in await admin.text("resume-tournament", cup)
    books = await admin("audit")
    assert (books["house_cents"]["escrow"], books["stranded_escrows"]) == (20_000, [])
    assert "cancel-tournament" in await admin.complaint("refund-escrow", cup)

    await stack.stop("ledger")
    try:
        await admin("disqualify", cup, bob.player_id)
        assert "has ended" in await admin.complaint("cancel-tournament", cup)
        assert re.search("Waiting for the ledger +1 call", await admin.text("tournament", cup))
        waited = "cardroom_tournament_wait_seconds"
        await eventually(lambda: stack.metric("tournament", waited, waiting_for="ledger"))
    finally:
        await stack.start("ledger")

    events = {event["type"]: event for event in await logged(admin, cup, 11)}
    assert set(events) == {
        f"tournament.{name}"
        for name in (
            *("opened", "entered", "fee_paid", "started", "paused", "resumed"),
            *("disqualified", "finished", "prize_paid"),
        )
    }
    winner = {"player_id": ann.player_id, "place": 1, "prize_cents": 25_000}
    assert events["tournament.finished"]["tournament_finished"]["winners"] == [winner]
    assert (await cents(ann), await cents(bob)) == (GRANT_CENTS + 15_000, GRANT_CENTS - 10_000)
    assert f"osphe tournament {cup}" in await admin.text("statement", ann.player_id)
    assert (await admin("audit"))["house_cents"]["escrow"] == 0
    commands = {action["command"] for action in (await admin("actions", cup))["actions"]}
    assert commands == {"end-series", "pause-tournament", "resume-tournament", "cancel-tournament"}

    boards = Boards(stack)
    await boards.caught_up()
    assert await boards.top(Board(measure=BOARD_MEASURE_PRIZES)) == [(1, ann.player_id, 25_000)]


async def test_a_recurring_tournament_is_made_once_refunded_and_ended(admin, connect):
    async def open_ones():
        listed = (await admin("tournaments", "--game", "osphe"))["tournaments"]
        return [each for each in listed if each["terms"]["repeat_minutes"]]

    start = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    flags = ("--start", start, "--repeat-minutes", 60, "--stakes", "10,20", "--key", unique("key"))
    first = await schedule(admin, *flags)
    assert await schedule(admin, *flags) == first
    ann = await connect()
    await ann.tournaments.enter(first)
    await admin("disqualify", first, ann.player_id)
    with pytest.raises(Refusal, match="disqualified"):
        await ann.tournaments.enter(first)
    assert (await admin("tournament", first))["repeats"]
    await admin("cancel-tournament", first)
    [second] = await open_ones()
    assert second["id"] != first
    assert second["terms"]["knockout"]["stakes_cents"][:3] == [1000, 2000, 3000]
    await admin("end-series", second["id"])
    await admin("cancel-tournament", second["id"])
    assert await open_ones() == []
    assert await cents(ann) == GRANT_CENTS


async def test_fees_for_a_tournament_that_nobody_knows_are_found_and_refunded(
    admin, connect, stack
):
    ann, lost = await connect(), unique("lost")
    await eventually(lambda: cents(ann))
    await Ledger(stack).apply(pay(ann.player_id, 500, lost))
    assert f"stranded in the escrow of {lost}" in await admin.text("audit", status=1)
    assert "Refunded 1 fee" in await admin.text("refund-escrow", "--all")
    assert (await cents(ann), (await admin("audit"))["passed"]) == (GRANT_CENTS, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("schedule-tournament chess --name A", "hosts only"),
        ("schedule-tournament osphe --name A --rounds 2", "played as a knockout"),
        ("schedule-tournament osphe --name A --rounds 2 --stack 5", "not both"),
        ("schedule-tournament osphe --name A --start 2001-01-01", "in the future"),
        ("schedule-tournament osphe --name A --fee lots", "lots"),
        ("schedule-tournament osphe --name A --added 999999999", "added_cents"),
        ("cancel-tournament nothing", "no such tournament"),
    ],
)
async def test_a_mistake_gets_one_line_that_names_it(admin, words, cause):
    assert cause in await admin.complaint(*words.split())
