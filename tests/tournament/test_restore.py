"""Restoring a backup settles each tournament by the rule for cancelling."""

import asyncio
from contextlib import AsyncExitStack

from cardroom_client import Client
from cardroom_proto.v1 import tournament_pb2 as pb
from tests.admin.command_line import Operator, deployment_of
from tests.harness import Stack, eventually
from tests.harness.stack import shared_forker
from tests.tournament.entrants import (
    QUICK,
    SERVICES,
    chair_of,
    check_paid,
    connected,
    fill,
    reaches,
    standings,
)

GAMES = ("osphe",)


def operator_of(stack):
    return Operator(shared_forker(), **deployment_of(stack) | {"data_dir": stack.data_dir})


async def test_a_running_one_is_shared_by_stack_and_an_open_one_is_refunded(tmp_path):
    file = tmp_path / "room.zip"
    async with Stack(games=GAMES, settings=QUICK) as stack, connected(stack, 2) as people:
        waiting_id = await fill(people, "osphe", max_entrants=5)
        running_id = await fill(people, "osphe")
        tables = [await each.watch(await chair_of(each, running_id)) for each in people]
        await asyncio.gather(*(table.play_hand(lambda _: "fold") for table in tables))

        async def uneven_stacks():
            stacks = [entry.stack_cents for entry in await standings(people[0], running_id)]
            return len(set(stacks)) == 2 and stacks

        stacks = await eventually(uneven_stacks)
        await operator_of(stack)("backup", file)

    async with Stack([], games=GAMES, settings=QUICK) as stack, AsyncExitStack() as clients:
        await operator_of(stack)("restore", file)
        await asyncio.gather(*map(stack.start, [*SERVICES[:-1], "table-osphe"]))
        people = [
            await clients.enter_async_context(Client(stack.grpc_address, device_key=was.device_key))
            for was in people
        ]
        for each in (waiting_id, running_id):
            cancelled = await reaches(people[0], each, pb.TOURNAMENT_STATUS_CANCELLED)
            assert cancelled.cancel_cause == pb.CANCEL_CAUSE_RESTORED
        entries = await check_paid(stack, people, running_id)
        assert [entry.stack_cents for entry in entries] == stacks
        assert entries[0].prize_cents > entries[1].prize_cents > 0
        assert len([each async for each in people[0].tournaments.listings()]) == 2  # the offers
