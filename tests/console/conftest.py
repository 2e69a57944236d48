import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from cardroom_client import Client
from tests.admin.play import QUICK, finish_and_leave, mid_hand
from tests.harness import Stack

MARKUP = "<img src=x onerror=alert(1)> easy money"
SERVICES = [
    "gateway",
    "accounts",
    "ledger",
    "leaderboard",
    "lobby",
    "table",
    "tournament",
    "backoffice",
]


@pytest.fixture(scope="package")
async def stack():
    async with Stack(SERVICES, games=("big_two", "osphe"), settings=QUICK) as stack:
        yield stack


@pytest.fixture(scope="package")
async def connect(stack):
    async with AsyncExitStack() as clients:

        async def connect(**options):
            return await clients.enter_async_context(Client(stack.grpc_address, **options))

        yield connect


@pytest.fixture(scope="package")
async def played(connect):
    """Ann played Big Two with bots, and then folded to Bob at a private table of Osphe."""
    ann, bob = await connect(name="Ann 陳"), await connect(name="Bob")
    big_two = await finish_and_leave(ann, await mid_hand(ann))
    anns = await ann.lobby.create_table("osphe", kind="private")
    await bob.lobby.accept_invitation(anns.invitation_code)
    bobs = await bob.lobby.join(anns.id)

    async def fold():
        await anns.wait_for_turn()
        await anns.leave(after_hand=True)
        await anns.move("fold")
        await ann.wallet.wait_for_cash_out(anns.id)

    osphe, _ = await asyncio.gather(bobs.play_hand(lambda _decision: "all_in"), fold())
    await bobs.say(MARKUP)
    await bobs.leave()
    await bob.wallet.wait_for_cash_out(bobs.id)
    return SimpleNamespace(ann=ann, bob=bob, big_two=big_two, osphe=osphe)
