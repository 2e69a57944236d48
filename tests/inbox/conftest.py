import pytest

from tests.harness import Stack
from tests.harness.databases import Sqlite
from tests.lobby.room import QUICK_TABLES, Room

INVITATIONS_A_MINUTE = 6
PRACTICE_TABLES = 2


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
async def stack(request):
    database = Sqlite() if request.param == "sqlite" else request.getfixturevalue("postgresql")
    settings = {
        **QUICK_TABLES,
        "max_invitations_per_minute": INVITATIONS_A_MINUTE,
        "max_tables_per_player": PRACTICE_TABLES,
    }
    services = ["gateway", "accounts", "ledger", "leaderboard", "lobby", "table", "backoffice"]
    services += ["tournament"]  # an export reads it
    async with Stack(services, games=("osphe",), database=database, settings=settings) as stack:
        yield stack


@pytest.fixture
async def room(stack):
    room = Room(stack)
    yield room
    await room.clear()
