import pytest

from tests.table.players import Players


@pytest.fixture
async def players(stack):
    async with Players(stack) as players:
        yield players
