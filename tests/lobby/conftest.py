import pytest

from tests.harness import Stack
from tests.harness.databases import Sqlite
from tests.lobby.room import MAX_TABLES, QUICK_TABLES, Room


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
async def stack(request):
    database = Sqlite() if request.param == "sqlite" else request.getfixturevalue("postgresql")
    async with Stack(
        ["gateway", "accounts", "ledger", "lobby", "table"],
        games=("big_two", "osphe"),
        database=database,
        settings={**QUICK_TABLES, "daily_top_up_cents": 0, "max_tables_per_player": MAX_TABLES},
    ) as stack:
        yield stack


@pytest.fixture
async def room(stack):
    room = Room(stack)
    yield room
    await room.clear()
