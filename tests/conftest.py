import os

# Before gRPC loads: its core would write a line for every process that a test starts.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

import pytest

pytest.register_assert_rewrite("tests.harness", "tests.games.scripted")

from tests.harness.databases import Sqlite, running_postgresql  # noqa: E402
from tests.harness.stack import RUNNING_STACKS  # noqa: E402
from tests.harness.tools import launchers  # noqa: E402

os.environ["PATH"] = f"{launchers()}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(scope="session")
def postgresql():
    """The session's one PostgreSQL server, for what needs replicas."""
    with running_postgresql() as server:
        yield server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def database(request):
    """Each kind of database in turn. Pass it to `Stack`, or call its `settings(tmp_path)`."""
    return Sqlite() if request.param == "sqlite" else request.getfixturevalue("postgresql")


@pytest.fixture(scope="module", autouse=True)
async def no_tables_of_earlier_modules():
    """A stack that is running already is a package's. Its tables would show in this module's lists,
    and quick play would seat a player at one, behind the turns of somebody who has gone.
    """
    for stack in RUNNING_STACKS:
        await stack.close_tables()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        report.sections += [("Stack logs", stack.recent_logs()) for stack in RUNNING_STACKS]
    return report
