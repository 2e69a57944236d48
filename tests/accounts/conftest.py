import pytest

from tests.accounts.mail_server import MailServer
from tests.accounts.phones import Room
from tests.harness import Stack
from tests.harness.databases import Sqlite


@pytest.fixture(scope="package")
async def mail():
    async with MailServer() as server:
        yield server


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
async def room(request, mail):
    """One stack on each database, for all of these tests. Leave it as you found it."""
    database = Sqlite() if request.param == "sqlite" else request.getfixturevalue("postgresql")
    async with Stack(["accounts", "ledger"], database=database, settings=mail.settings) as stack:
        yield Room(stack, mail)
