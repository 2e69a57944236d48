"""Both SDKs follow an entrant from table to table, in a real room."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

from cardroom_bots import choose
from cardroom_client import Reason
from cardroom_proto.v1.tournament_pb2 import (
    ENTRY_STATUS_PLACED,
    ENTRY_STATUS_REFUNDED,
    TOURNAMENT_STATUS_CANCELLED,
    TOURNAMENT_STATUS_FINISHED,
)
from tests.client.conftest import QUICK
from tests.client.steps import listed, refused
from tests.harness import Stack

MANUAL = (Path(__file__).parents[2] / "docs/clients/tournaments.md").read_text()
SHORT_TURN, LONG_TURN = 5, 300
TWO_ROUNDS = {"round_count": 2, "hands_per_round": 1}


@pytest.fixture(scope="module")
async def stack():
    settings = {
        **QUICK,
        "turn_seconds": (SHORT_TURN, LONG_TURN),
        "default_turn_seconds": LONG_TURN,
        "turn_time_scale": 0.2,
        "tournament_break_ms": 0,
    }
    async with Stack(games=("osphe", "pai_gow"), settings=settings) as stack:
        yield stack


async def output_of(*command, **options):
    process = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT, **options
    )
    output = (await process.communicate())[0].decode()
    assert process.returncode == 0, output
    return output


def all_in(observation):
    showable = observation.private.osphe.showable_cards
    return (
        choose(observation)
        if showable or not observation.private.osphe.turn.HasField("raise_range")
        else "all_in"
    )


async def test_a_knockout_is_played_from_table_to_table_with_no_turn_missed(connect):
    players = [await connect(transport=transport) for transport in ("grpc", "ws") * 3]
    knockout = {"starting_stack_cents": 300, "stakes_cents": [100, 200, 400], "level_seconds": 1}
    made = await players[0].tournaments.create(
        "osphe", fee_cents=500, max_entrants=len(players), knockout=knockout
    )
    changes = asyncio.create_task(listed(players[0].tournaments.follow(made.id)))

    async def play(client):
        """A missed turn would hold the test up for a minute."""
        await client.tournaments.enter(made.id)
        table_ids, hand_ids = [], []
        async for table in client.tournaments.tables(made.id):
            table_ids.append(table.id)
            hand_ids += [result.hand_id async for result in table.play_hands(all_in)]
        assert set(hand_ids) == {hand.hand_id async for hand in client.history.hands("osphe")}
        return table_ids

    async with asyncio.timeout(45):
        visited = await asyncio.gather(*map(play, players))
        revisions = [each.revision for each in await changes]

    assert len({table_ids[0] for table_ids in visited}) == 2
    assert max(map(len, visited)) > 1
    assert revisions == sorted(set(revisions))
    assert changes.result()[-1].status == TOURNAMENT_STATUS_FINISHED
    standings = await listed(players[0].tournaments.standings(made.id, page_size=4))
    assert [entry.prize_cents for entry in standings] == [3000, 0, 0, 0, 0, 0]
    [exported] = (await players[0].export())["tournaments"]
    assert exported["tournament"]["id"] == made.id


async def test_an_entry_that_is_withdrawn_or_called_off_ends_the_wait(connect):
    maker, friend = await connect(), await connect()
    made = await maker.tournaments.create("pai_gow", max_entrants=3)
    with refused(Reason.NOT_ENTERED):
        await friend.tournaments.play(made.id, choose)

    for client, end in [(friend, friend.tournaments.withdraw), (maker, maker.tournaments.cancel)]:
        await client.tournaments.enter(made.id)
        assert [each.tournament.id for each in await client.tournaments.my_entries()] == [made.id]
        playing = asyncio.create_task(client.tournaments.play(made.id, choose))
        await client.tournaments.get(made.id)  # behind the task's first read
        await end(made.id)
        assert (await playing).status == ENTRY_STATUS_REFUNDED
    assert (await maker.tournaments.get(made.id)).status == TOURNAMENT_STATUS_CANCELLED


async def test_a_program_that_missed_a_turn_comes_back_by_itself(connect):
    client = await connect()
    rounds = {"round_count": 1, "hands_per_round": 50}
    made = await client.tournaments.create(
        "pai_gow", fill_with_bots=True, max_entrants=2, turn_seconds=SHORT_TURN, rounds=rounds
    )
    await client.tournaments.enter(made.id)
    tables = client.tournaments.tables(made.id)
    table = await anext(tables)
    await table.wait_until(lambda table: table.absent)

    decisions = []
    async for _ in table.play_hands(lambda seen: decisions.append(seen) or choose(seen)):
        if decisions:
            break
    assert decisions
    await tables.aclose()


async def test_the_manuals_python_program_runs(stack):
    program = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    environment = os.environ | {"CARDROOM_PORT": str(stack.settings.port)}
    output = await output_of(sys.executable, "-W", "error", "-c", program, env=environment)
    assert re.fullmatch(r"place [1-6]\n", output)


async def test_both_sdks_find_the_next_round_with_no_news(stack, connect, typescript_app):
    """It comes last, as it leaves the room without NATS."""
    client = await connect()
    made = await client.tournaments.create("pai_gow", max_entrants=2, rounds=TWO_ROUNDS)
    program = re.search(r"```js\n(.*?)```", MANUAL, re.DOTALL)[1]
    script = typescript_app / "tournament.mjs"
    script.write_text(program.replace("http://127.0.0.1:8080", stack.http_url))
    node = asyncio.create_task(output_of("node", script, made.id))
    await client.tournaments.enter(made.id)
    results = []

    async def cut_the_news_and_choose(observation):
        if not results:
            # The other has moved, and so has heard of the start.
            table = await client.watch((await client.tournaments.entry(made.id)).table_id)
            await table.wait_until(lambda table: len(table.hand.turns) == 1)
            await stack.kill("nats")
        return choose(observation)

    async with asyncio.timeout(45):
        entry = await client.tournaments.play(
            made.id, cut_the_news_and_choose, on_result=results.append
        )
        assert re.fullmatch(r"place [12]\n", await node)
    assert entry.status == ENTRY_STATUS_PLACED
    assert len({result.table_id for result in results}) == 2
    assert [
        each.entry.place for each in await listed(client.tournaments.results(client.player_id))
    ] == [entry.place]
