"""A service's private database: a SQLite file, or a schema in PostgreSQL.

Each transaction is one synchronous function, run on a thread. Writes take turns on one.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
import structlog
from sqlalchemy.dialects import postgresql, sqlite

from cardroom_proto.refusals import Refusal
from cardroom_runtime.settings import Settings

T = TypeVar("T")

READER_THREADS = 2
WAITING_BOUND = 2_000
PROBE_EVERY_S = 1.0
PROBE_TIMEOUT_S = 4.0

# Below a shard lease's time, so that a frozen process can't keep its successor locked out.
LOCK_TIMEOUT_MS = 2_500

# These promise to erase personal data, so SQLite overwrites what they delete, at some cost.
_ERASING_SERVICES = frozenset({"accounts"})

log = structlog.get_logger()


class Database:
    def __init__(self, settings: Settings, service: str) -> None:
        self.schema = service.replace("-", "_")
        if settings.database_url is None:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = settings.data_dir / f"{self.schema}.sqlite3"
            pragmas = ["secure_delete=ON"] if service in _ERASING_SERVICES else []
            self.write_engine = _sqlite_engine(path, "BEGIN IMMEDIATE", *pragmas)
            self._read_engine = _sqlite_engine(path, "BEGIN")
        else:
            url = settings.database_url.get_secret_value()
            self.write_engine = _postgresql_engine(url, self.schema, writes=True)
            self._read_engine = _postgresql_engine(url, self.schema, writes=False)
        self._writer = ThreadPoolExecutor(1, "sql-writer")
        self._readers = ThreadPoolExecutor(READER_THREADS, "sql-reader")
        self._prober = ThreadPoolExecutor(1, "sql-prober")
        self._waiting = 0
        self.is_answering = True

    async def write(self, transaction: Callable[[sa.Connection], T]) -> T:
        """Returns once the changes are on disk. After UNAVAILABLE they may or may not be.

        On PostgreSQL other replicas write too, so lock a row before deciding on what it says.
        """
        return await self._run(self._writer, self.write_engine, transaction)

    async def read(self, transaction: Callable[[sa.Connection], T]) -> T:
        """Sees one instant throughout."""
        return await self._run(self._readers, self._read_engine, transaction)

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which holds old copies of rows. Only on SQLite."""

        def truncate_log(connection: sa.Connection) -> None:
            connection.exec_driver_sql("COMMIT")  # it can't run inside a transaction
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                raise Refusal("UNAVAILABLE", "A reader is still using the database's log.")

        if self.write_engine.dialect.name == "sqlite":
            await self.write(truncate_log)

    async def watch(self) -> None:
        """Keep `is_answering` true to the facts."""
        while True:
            await asyncio.sleep(PROBE_EVERY_S)
            try:
                async with asyncio.timeout(PROBE_TIMEOUT_S):
                    await self._run(self._prober, self._read_engine, database_now_ms)
                self.is_answering = True
            except TimeoutError:
                self.is_answering = False
            except Refusal as refusal:
                self.is_answering = refusal.reason != "UNAVAILABLE"

    def close(self) -> None:
        self._prober.shutdown(cancel_futures=True)
        self._writer.shutdown(cancel_futures=True)
        self._readers.shutdown(cancel_futures=True)
        self.write_engine.dispose()
        self._read_engine.dispose()

    async def _run(
        self,
        threads: ThreadPoolExecutor,
        engine: sa.Engine,
        transaction: Callable[[sa.Connection], T],
    ) -> T:
        def run() -> T:
            with engine.begin() as connection:
                return transaction(connection)

        if self._waiting >= WAITING_BOUND:
            raise Refusal("OVERLOADED", "The database has too much waiting for it.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, run)
        except sa.exc.DBAPIError as error:
            if not (isinstance(error, sa.exc.OperationalError) or error.connection_invalidated):
                raise
            log.warning("database_unavailable", error=str(error.orig))
            raise Refusal("UNAVAILABLE", "The database is not answering.") from error
        finally:
            self._waiting -= 1


def insert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has the ON CONFLICT clauses, which both databases spell alike."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def upsert(connection: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows, or overwrite the given columns of those whose primary key exists."""
    if not rows:
        return
    statement = insert(connection, table)
    keys = [column.name for column in table.primary_key]
    changes = {name: statement.excluded[name] for name in rows[0] if name not in keys}
    connection.execute(statement.on_conflict_do_update(index_elements=keys, set_=changes), rows)


def database_now_ms(connection: sa.Connection) -> int:
    """The one clock that all replicas share."""
    if connection.dialect.name == "sqlite":
        query = "SELECT (julianday('now') - 2440587.5) * 86400000"
    else:
        query = "SELECT extract(epoch FROM clock_timestamp()) * 1000"
    return int(connection.exec_driver_sql(query).scalar_one())


def _sqlite_engine(path: Path, begin: str, *pragmas: str) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        # The driver's own BEGIN comes too late to make reads part of the transaction.
        connect_args={"isolation_level": None, "timeout": LOCK_TIMEOUT_MS / 1000},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(driver_connection: Any, _record: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", *pragmas):
            driver_connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def start(connection: sa.Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _postgresql_engine(url: str, schema: str, *, writes: bool) -> sa.Engine:
    parameters = {
        "search_path": schema,
        "lock_timeout": LOCK_TIMEOUT_MS,
        # A generic plan for a batched statement can be a hundred times slower.
        "plan_cache_mode": "force_custom_plan",
        "idle_in_transaction_session_timeout": LOCK_TIMEOUT_MS if writes else 0,
    }
    return sa.create_engine(
        sa.make_url(url).set(drivername="postgresql+psycopg"),
        connect_args={
            "options": " ".join(f"-c {name}={value}" for name, value in parameters.items()),
            "connect_timeout": 5,
            # Or a silent loss of the network would block the one writer for many minutes.
            "keepalives_idle": 5,
            "keepalives_interval": 2,
            "tcp_user_timeout": 10_000,
        },
        isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
        hide_parameters=True,
    )
