"""Backing up and restoring, on each database."""

import asyncio
import sqlite3
import threading
import zipfile
from contextlib import AsyncExitStack, closing

import psycopg
import pytest

from cardroom_client import Client
from cardroom_proto.operator.v1.ledger_pb2 import ListOpenHoldsRequest
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_proto.v1.wallet_pb2 import GetBalanceRequest
from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceStub
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.room.private import GivenSettings
from cardroom_supervisor.storage import sqlite
from tests.accounts.phones import refused
from tests.admin.command_line import Operator, deployment_of
from tests.admin.play import GRANT_CENTS, QUICK, finish_and_leave, mid_hand, playing
from tests.harness import Stack, eventually

PLAYERS = 5


async def test_a_backup_taken_under_load_restores_to_a_sound_room(forker, database, tmp_path):
    file, token_key = tmp_path / "room.zip", "k" * 32
    values = QUICK | {"token_key": token_key}
    async with Stack(database=database, settings=values) as stack, AsyncExitStack() as clients:
        admin = Operator(forker, **deployment_of(stack) | {"data_dir": stack.data_dir})
        ann, *others = [
            await clients.enter_async_context(Client(stack.grpc_address)) for _ in range(PLAYERS)
        ]
        open_hand_id, token = (await mid_hand(ann)).hand.id, await ann.access_token()
        async with playing(others) as results:
            await eventually(lambda: len(results) >= PLAYERS)
            earlier = list(results)
            assert (await admin("archive", "--days", 0))["hand_counts"]["big_two"]
            await admin("backup", file)
            count = len(results)
            await eventually(lambda: len(results) > count)
        await admin("credit", ann.player_id, "5", "--reason", "Too late for the backup")
        assert "stop the room first" in await admin.complaint("restore", file, "--replace")
        assert (await admin("actions"))["actions"][1]["command"] == "backup"
    assert file.stat().st_mode & 0o077 == 0

    async with Stack([], database=database, settings=values) as stack:
        admin = Operator(forker, **deployment_of(stack) | {"data_dir": stack.data_dir})
        assert (await admin("restore", file))["set_aside"] is None
        await asyncio.gather(*map(stack.start, stack.settings.service_names()))

        async def every_hold_is_back():
            ledger = LedgerOperatorServiceStub(stack.operator_channel("ledger"))
            return not (await ledger.ListOpenHolds(ListOpenHoldsRequest())).holds

        await eventually(every_hold_is_back, timeout_s=90)
        books = await admin("audit")
        assert (books["passed"], books["player_count"], books["held_cents"]) == (True, PLAYERS, 0)
        assert (await admin("hand", open_hand_id))["voided"]
        assert (await admin("actions"))["actions"][1]["command"] == "restore"
        assert (await admin("hand", earlier[0].hand_id))["record"]
        wallet, bearer = WalletServiceStub(stack.channel("gateway")), f"Bearer {token}"
        with refused("TOKEN_EXPIRED"):
            await eventually(
                lambda: wallet.GetBalance(GetBalanceRequest(), metadata=[("authorization", bearer)])
            )
        paid = set()
        for was in others:
            async with Client(stack.grpc_address, device_key=was.device_key) as back:
                paid |= {line.hand_id async for line in back.wallet.statement()}
        assert {result.hand_id for result in earlier} <= paid
        async with Client(stack.grpc_address, device_key=ann.device_key) as back:
            assert (await back.wallet.balance()).available_cents == GRANT_CENTS
            await finish_and_leave(back, await mid_hand(back))


class StoppedRoom:
    """Its databases are made by `cardroom migrate`, and hold one number that tests can change."""

    def __init__(self, forker, database, folder):
        self.url, self.data_dir = database.fresh_url(), folder / "data"
        place = {"data_dir": self.data_dir, "database_url": self.url, "games": ["osphe"]}
        self.admin = Operator(forker, **place)
        self.migrate = Operator(forker, command="migrate", **place)

    def execute(self, statement, aside="", of="lobby"):
        """On a service's database, or on the one that a restore set aside."""
        if self.url:
            schema = aside.rpartition(" ")[2].removesuffix("*") + of
            connection = psycopg.connect(self.url, options=f"-c search_path={schema}")
        else:
            connection = sqlite3.connect(self.data_dir / aside / f"{of}.sqlite3")
        with closing(connection), connection:
            cursor = connection.execute(statement)
            return cursor.fetchone()[0] if cursor.description else None

    def mark(self, aside=""):
        return self.execute("SELECT mark FROM marks", aside)


def rewritten(file, name, change):
    """A copy in which one member is changed."""
    copy = file.with_name("changed.zip")
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(copy, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return copy


async def test_a_restore_never_loses_the_data_that_is_there(forker, database, tmp_path):
    room, file = StoppedRoom(forker, database, tmp_path), tmp_path / "room.zip"
    admin = room.admin
    assert "has no data of accounts and ledger" in await admin.complaint("backup", file)
    assert "'gateway' has no database here" in await room.migrate.complaint("gateway")
    revisions = (await room.migrate())["revisions"]
    room.execute("CREATE TABLE marks AS SELECT 1 AS mark")
    assert (await admin("backup", file))["services"] == sorted(revisions)
    assert "exists already" in await admin.complaint("backup", file)
    room.execute("UPDATE marks SET mark = 2")

    assert "--replace" in await admin.complaint("restore", file)
    cut_short = tmp_path / "short.zip"
    cut_short.write_bytes(file.read_bytes()[:-100])
    assert "is damaged" in await admin.complaint("restore", cut_short, "--replace")
    data = "postgresql.dump" if room.url else "table_osphe.sqlite3"
    for name, change, cause in (
        (data, lambda data: data[: len(data) // 2], "failed"),
        ("manifest.json", lambda it: it.replace(b'"ledger"', b'"../ledger"'), "is damaged"),
        ("manifest.json", lambda it: it.replace(b'"format": 1', b'"format": 2'), "or later"),
    ):
        assert cause in await admin.complaint("restore", rewritten(file, name, change), "--replace")
    assert room.mark() == 2

    restored = await admin("restore", file, "--replace")
    assert (room.mark(), room.mark(restored["set_aside"])) == (1, 2)

    if room.url:
        room.execute("DROP SCHEMA accounts CASCADE")
    else:
        (room.data_dir / "accounts.sqlite3").unlink()
    assert "admin accept-database accounts" in await room.migrate.complaint()
    assert list((await admin("databases", status=1))["faults"]) == ["accounts"]
    assert "Nothing is wrong" in await admin.complaint("accept-database", "accounts", "ledger")
    assert "missing" in (await admin("accept-database", "accounts"))["accepted"]["accounts"]
    assert (await room.migrate())["revisions"] == revisions


@pytest.fixture
def two_files(tmp_path):
    """Connections to a folder's accounts and ledger, each of which has a count."""
    connections = [
        sqlite3.connect(tmp_path / f"{name}.sqlite3", isolation_level=None, check_same_thread=False)
        for name in ("accounts", "ledger")
    ]
    for connection in connections:
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; CREATE TABLE counts AS SELECT 0 AS n"
        )
    yield connections
    for connection in connections:
        connection.close()


def counts_in_a_dump(folder):
    files, scratch = sqlite.SqliteFiles(GivenSettings(data_dir=folder)), folder / "scratch"
    scratch.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / "dump.zip", "w") as archive:
        files.dump(files.services(), archive, scratch)
        copies = [archive.extract(name, folder / "copy") for name in archive.namelist()]
    for copy in copies:
        with closing(sqlite3.connect(copy)) as connection:
            yield connection.execute("SELECT n FROM counts").fetchone()[0]


def test_sqlite_files_are_copied_as_they_were_at_one_instant(two_files, tmp_path):
    stop = threading.Event()

    def count_in_step():
        while not stop.is_set():
            for connection in two_files:
                connection.execute("UPDATE counts SET n = n + 1")

    counter = threading.Thread(target=count_in_step)
    counter.start()
    seen = set()
    try:
        while len(seen) < 20 and counter.is_alive():
            seen.add(tuple(counts_in_a_dump(tmp_path)))
    finally:
        stop.set()
        counter.join()
    assert len(seen) == 20
    assert {accounts - ledger for accounts, ledger in seen} <= {0, 1}


def test_a_frozen_writer_fails_the_backup_and_is_named(two_files, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "TRY_FOR_S", 0)
    accounts, ledger = two_files
    ledger.execute("BEGIN IMMEDIATE")
    with pytest.raises(StartupError, match="The write lock of ledger was not free"):
        list(counts_in_a_dump(tmp_path))
    assert accounts.execute("UPDATE counts SET n = 1").rowcount == 1
