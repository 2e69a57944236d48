import asyncio
import threading
import traceback

import pytest
import sqlalchemy as sa

from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import now_ms
from cardroom_runtime.sql import database as runtime_database
from cardroom_runtime.sql.database import database_now_ms
from tests.runtime.notes import add_notes, notes, open_notes, read_notes


@pytest.fixture
def settings(database, tmp_path):
    return database.settings(tmp_path)


@pytest.fixture
async def store(settings):
    async with open_notes(settings) as store:
        yield store


async def test_a_commit_waits_for_the_disk(store, database):
    query, wanted = {
        "sqlite": ("PRAGMA synchronous", 2),
        "postgresql": ("SHOW synchronous_commit", "on"),
    }[database.name]
    assert await store.write(lambda c: c.exec_driver_sql(query).scalar()) == wanted


async def test_a_poll_sees_anybodys_commit_and_on_sqlite_reads_only_then(store, settings, database):
    reads = []

    def read(connection):
        reads.append(None)
        return read_notes(connection)

    async with open_notes(settings) as other:
        assert [await store.poll(read) for _ in range(2)] == [[], []]
        await store.write(lambda connection: add_notes(connection, "ours"))
        assert await store.poll(read) == ["ours"]
        await other.write(lambda connection: add_notes(connection, "theirs"))
        assert [await store.poll(read) for _ in range(2)] == [["ours", "theirs"]] * 2
    assert len(reads) == {"sqlite": 3, "postgresql": 5}[database.name]


async def test_on_sqlite_only_a_write_that_changes_a_row_is_counted(store, database):
    before = store.write_count
    await store.write(lambda connection: connection.execute(notes.delete()).close())
    await store.write(lambda connection: add_notes(connection, "one"))
    assert store.write_count - before == {"sqlite": 1, "postgresql": 2}[database.name]


async def test_a_transaction_that_raises_changes_nothing(store):
    def add_and_refuse(connection):
        add_notes(connection, "lost")
        raise Refusal("NOT_FOUND", "No.")

    with pytest.raises(Refusal, match="NOT_FOUND"):
        await store.write(add_and_refuse)
    assert await store.read(read_notes) == []


async def test_a_read_sees_one_instant(store):
    loop = asyncio.get_running_loop()

    def read_around_a_write(connection):
        before = read_notes(connection)
        asyncio.run_coroutine_threadsafe(store.write(lambda c: add_notes(c, "new")), loop).result()
        return before, read_notes(connection)

    assert await store.read(read_around_a_write) == ([], [])
    assert await store.read(read_notes) == ["new"]


async def test_services_do_not_share_tables(store, settings):
    await store.write(lambda c: add_notes(c, "mine"))
    async with open_notes(settings, "table-other") as other:
        assert await other.read(read_notes) == []


async def test_the_databases_clock_is_in_epoch_milliseconds(store):
    before_ms = now_ms()
    told_ms = await store.read(database_now_ms)
    assert before_ms - 2 <= told_ms <= now_ms() + 2


async def test_a_full_queue_refuses_and_then_recovers(store, monkeypatch):
    monkeypatch.setattr(runtime_database, "WAITING_BOUND", 1)
    release = threading.Event()
    slow = asyncio.create_task(store.write(lambda _: release.wait(30)))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="OVERLOADED"):
        await store.read(read_notes)
    release.set()
    await slow
    assert await store.read(read_notes) == []


async def test_a_mistake_in_sql_is_not_passed_off_as_an_outage_and_hides_its_values(store):
    with pytest.raises(sa.exc.IntegrityError) as raised:
        await store.write(lambda c: c.execute(notes.insert(), [{"number": 1, "text": "Ks"}] * 2))
    assert "Ks" not in str(raised.value)


async def test_a_traceback_does_not_quote_the_row_that_failed(store):
    row = {"number": 424_242, "text": None}
    with pytest.raises(sa.exc.IntegrityError, match=r"(?i)not.null") as raised:
        await store.write(lambda c: c.execute(notes.insert(), row))
    assert str(row["number"]) not in "".join(traceback.format_exception(raised.value))


async def test_work_whose_caller_gave_up_counts_against_the_bound_and_is_skipped(
    store, monkeypatch
):
    monkeypatch.setattr(runtime_database, "WAITING_BOUND", 2)
    release = threading.Event()
    slow = asyncio.create_task(store.write(lambda _: release.wait(30)))
    unwanted = asyncio.create_task(store.write(lambda c: add_notes(c, "unwanted")))
    await asyncio.sleep(0)
    unwanted.cancel()
    await asyncio.wait([unwanted])
    with pytest.raises(Refusal, match="OVERLOADED"):
        await store.write(read_notes)
    release.set()
    await slow
    assert await store.write(read_notes) == []


async def test_replicas_that_start_together_both_migrate(postgresql, tmp_path):
    settings = postgresql.settings(tmp_path)

    async def start_and_read():
        async with open_notes(settings) as store:
            return await store.read(read_notes)

    assert await asyncio.gather(start_and_read(), start_and_read()) == [[], []]
