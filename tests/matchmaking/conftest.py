import pytest

from tests.harness import Stack
from tests.harness.databases import Sqlite
from tests.lobby.room import QUICK_TABLES, Room
from tests.matchmaking.queueing import BOT_WAIT_MS


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
async def stack(request):
    database = Sqlite() if request.param == "sqlite" else request.getfixturevalue("postgresql")
    settings = {**QUICK_TABLES, "daily_top_up_cents": 0, "ticket_bot_wait_ms": BOT_WAIT_MS}
    settings["ticket_blocks_per_player"] = 1
    settings["max_party_invitations_per_hour"] = 6
    settings["boards_unproven_allowance_cents"] = 10**9  # so that newcomers can make an ace
    async with Stack(database=database, settings=settings) as stack:
        yield stack


@pytest.fixture
async def room(stack):
    room = Room(stack)
    yield room
    await room.clear()
