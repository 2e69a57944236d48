"""A service's private database: a SQLite file, or a schema in PostgreSQL.

Each transaction is one synchronous function, run on a thread. Writes take turns on one.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast
from weakref import WeakKeyDictionary

import sqlalchemy as sa
import structlog
from prometheus_client import Counter
from sqlalchemy.dialects import sqlite

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.config.process_settings import ProcessSettings
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.rpc.client import NO_DATABASE
from cardroom_runtime.sql.data_versions import DataVersions
from cardroom_runtime.sql.work_queue import WorkQueue

if TYPE_CHECKING:  # slow to load, like its driver, so left until it is used
    from sqlalchemy.dialects import postgresql

T = TypeVar("T")

OLDEST_SQLITE = (3, 35)  # the first with RETURNING

READER_THREADS = 2
WAITING_BOUND = 2_000

# Below a lease's time, so that a frozen process can't keep its successor locked out.
LOCK_TIMEOUT_MS = 2_500
# For each statement on PostgreSQL, unless `allow_statements` says otherwise.
WRITE_TIMEOUT_S = 10.0
READ_TIMEOUT_S = 60.0

PROBE_EVERY_S = 1.0
PROBE_WHILE_DOWN_EVERY_S = 0.1
PROBE_TIMEOUT_S = 2.0

_ERRORS = Counter("cardroom_database_errors", "Transactions that the database failed.", ["cause"])
_UNCONFIRMED = Counter("cardroom_database_unconfirmed_commits", "Commits of unknown outcome.")
_CAUSES = ("locked", "storage", "unreachable", "mistake")

log = structlog.get_logger()


class Database:
    def __init__(self, settings: ProcessSettings, service: str) -> None:
        self.service = service
        self.schema = service.replace("-", "_")
        self.is_answering = True
        self.data_dir = settings.data_dir
        self.installation_id = settings.installation_id
        self.adoption = settings.adopt_database
        self.path: Path | None = None  # on SQLite
        self.write_count = 0  # of the writes that may have changed something
        self._is_sqlite = settings.database_url is None
        if settings.database_url is None:
            _check_sqlite_version()
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = self.path = settings.data_dir / f"{self.schema}.sqlite3"
            pragmas = ["secure_delete=ON"] if service in settings.secure_delete_services else []
            self.write_engine = _sqlite_engine(path, "BEGIN IMMEDIATE", *pragmas)
            self._read_engine = _sqlite_engine(path, "BEGIN")
        else:
            from cardroom_runtime.sql.postgresql import open_engine

            place = (settings.database_url.get_secret_value(), self.schema)
            self.write_engine = open_engine(*place, LOCK_TIMEOUT_MS, WRITE_TIMEOUT_S, writes=True)
            self._read_engine = open_engine(*place, LOCK_TIMEOUT_MS, READ_TIMEOUT_S, writes=False)
        self._writer = WorkQueue("write", 1)
        self._readers = WorkQueue("read", READER_THREADS)
        self._prober = WorkQueue("probe", 1)
        # SQLite's writer keeps it, as a trip through the pool costs as much as a small commit.
        self._kept_connection: sa.Connection | None = None
        self._versions = None if self.path is None else DataVersions(self.path)
        self._last_reads = WeakKeyDictionary[object, tuple[int, object]]()
        self._answered_s = 0.0
        self._warned_s = 0.0
        for cause in _CAUSES:
            _ERRORS.labels(cause)

    async def write(self, transaction: Callable[[sa.Connection], T], *, counts: bool = True) -> T:
        """Returns once the changes are on disk. After UNAVAILABLE they may or may not be.

        That refusal has `outcome="unknown"` if the commit itself went unconfirmed.
        On PostgreSQL other replicas write too, so lock a row before deciding on what it says.
        """

        def counted(connection: sa.Connection) -> T:
            rows_before = _rows_changed(connection)
            result = transaction(connection)
            self.write_count += rows_before is None or rows_before != _rows_changed(connection)
            return result

        return await self._run(self._writer, self.write_engine, counted if counts else transaction)

    async def read(self, transaction: Callable[[sa.Connection], T]) -> T:
        """Sees one instant throughout."""
        return await self._run(self._readers, self._read_engine, transaction)

    async def poll(self, transaction: Callable[[sa.Connection], T]) -> T:
        """As `read`, but gives the same function's last answer if nothing was committed since.

        So the answer must depend on the data alone, and must not be changed. Only SQLite can say
        that nothing was committed; PostgreSQL is always asked.
        """
        version = None if self._versions is None else self._versions.current()
        if version is None:
            return await self.read(transaction)
        last = self._last_reads.get(transaction)
        if last is None or last[0] != version:
            last = self._last_reads[transaction] = version, await self.read(transaction)
        return cast(T, last[1])

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which holds old copies of rows. Only on SQLite."""

        def truncate_log(connection: sa.Connection) -> None:
            connection.exec_driver_sql("COMMIT")  # it can't run inside a transaction
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                raise Refusal(Reason.UNAVAILABLE, "A reader is still using the database's log.")

        if self.write_engine.dialect.name == "sqlite":
            await self.write(truncate_log)

    async def watch(self) -> None:
        """Keep `is_answering` true to the facts."""
        while True:
            every_s = PROBE_EVERY_S if self.is_answering else PROBE_WHILE_DOWN_EVERY_S
            await asyncio.sleep(until_beat_s(every_s))
            if self._is_sqlite:
                if not self.is_answering:
                    await self._probe_disk()
            elif not self.is_answering or time.monotonic() > self._answered_s + PROBE_EVERY_S:
                await self._probe_server()

    def close(self) -> None:
        for queue in (self._writer, self._readers, self._prober):
            queue.cancel_waiting()
        if not self._is_sqlite:
            from cardroom_runtime.sql.postgresql import abandon

            abandon(self.write_engine)
            abandon(self._read_engine)
        for queue in (self._writer, self._readers, self._prober):
            queue.close()
        if self._versions is not None:
            self._versions.close()
        if (connection := self._take_kept_connection()) is not None:
            connection.close()
        self.write_engine.dispose()
        self._read_engine.dispose()

    async def _probe_disk(self) -> None:
        with suppress(Refusal):  # a write that changes nothing, but must reach the disk
            await self.write(
                lambda connection: connection.exec_driver_sql("PRAGMA user_version=0").close()
            )
            self._set_answering(True)

    async def _probe_server(self) -> None:
        from cardroom_runtime.sql.postgresql import ping

        def answers() -> bool:
            if ping(self._read_engine, PROBE_TIMEOUT_S):
                return True
            # That may have been one stale connection, and then the writer's is stale as well.
            self.write_engine.dispose()
            return ping(self._read_engine, PROBE_TIMEOUT_S)

        self._set_answering(await self._prober.run(answers))

    def _set_answering(self, is_answering: bool) -> None:
        if is_answering != self.is_answering:
            self.is_answering = is_answering
            log.warning("database_back" if is_answering else "database_down")

    async def _run(
        self, queue: WorkQueue, engine: sa.Engine, transaction: Callable[[sa.Connection], T]
    ) -> T:
        is_committing = False

        def run() -> T:
            nonlocal is_committing
            self._refuse_if_away()  # it may have gone while this one waited
            is_write = queue is self._writer
            connection = self._take_kept_connection() if is_write else None
            connection = connection or engine.connect()
            try:
                with connection.begin():
                    result = transaction(connection)
                    is_committing = is_write
            except BaseException:
                connection.close()  # which rolls back whatever is left
                raise
            if is_write and self._is_sqlite:
                self._kept_connection = connection
            else:
                connection.close()
            return result

        self._refuse_if_away()
        if self._writer.depth + self._readers.depth >= WAITING_BOUND:
            raise Refusal(Reason.OVERLOADED, "The database has too much waiting for it.")
        try:
            result = await queue.run(run)
        except sa.exc.DBAPIError as error:
            cause = cause_of(error)
            _ERRORS.labels(cause).inc()
            if cause == "mistake":
                raise
            self._note_failure(cause, error)
            if is_committing:
                _UNCONFIRMED.inc()
                problem = "The database did not confirm the change, which may have been made."
                raise Refusal(Reason.UNAVAILABLE, problem, outcome="unknown") from error
            raise _unavailable() from error
        self._answered_s = time.monotonic()
        return result

    def _take_kept_connection(self) -> sa.Connection | None:
        connection, self._kept_connection = self._kept_connection, None
        return connection

    def _refuse_if_away(self) -> None:
        """Each attempt on a silent server takes seconds, so only the probe makes them."""
        if not (self.is_answering or self._is_sqlite):
            raise _unavailable()

    def _note_failure(self, cause: str, error: sa.exc.DBAPIError) -> None:
        if cause == "storage" and self._is_sqlite:
            self._set_answering(False)
        if time.monotonic() > self._warned_s + 1:
            self._warned_s = time.monotonic()
            log.warning("database_unavailable", error=str(error.orig))


def _rows_changed(connection: sa.Connection) -> int | None:
    """Since the connection was opened. PostgreSQL's driver doesn't count them."""
    return getattr(connection.connection.driver_connection, "total_changes", None)


def _unavailable() -> Refusal:
    return Refusal(Reason.UNAVAILABLE, "The database is not answering.", cause=NO_DATABASE)


def cause_of(error: sa.exc.DBAPIError) -> str:
    """One of `_CAUSES`. All but a mistake of ours may pass."""
    code = (
        getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", "") or ""
    )
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01")):
        return "locked"
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100", "58030")):
        return "storage"
    if isinstance(error, sa.exc.OperationalError) or error.connection_invalidated:
        return "unreachable"
    return "mistake"


def allow_statements(connection: sa.Connection, seconds: float) -> None:
    """Let each later statement of this transaction take this long, as an audit's may."""
    if connection.dialect.name == "postgresql":
        from cardroom_runtime.sql.postgresql import extend_timeouts

        extend_timeouts(connection, seconds)


def has_table(connection: sa.Connection, table: str) -> bool:
    if connection.dialect.name == "sqlite":
        exists = "SELECT 1 FROM sqlite_master WHERE name = :name"
    else:
        exists = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema AND tablename = :name"
    return bool(connection.scalar(sa.text(exists), {"name": table}))


def insert(connection: sa.Connection, table: sa.Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT that has the ON CONFLICT clauses, which both databases spell alike."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def database_now_ms(connection: sa.Connection) -> int:
    """The one clock that all replicas share."""
    if connection.dialect.name == "sqlite":
        query = "SELECT (julianday('now') - 2440587.5) * 86400000"
    else:
        query = "SELECT extract(epoch FROM clock_timestamp()) * 1000"
    return int(connection.exec_driver_sql(query).scalar_one())


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StartupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Cardroom needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later; use another Python, or PostgreSQL."
        )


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

    def start(dbapi_connection: Any) -> None:
        dbapi_connection.execute(begin)

    # A listener for "begin" would put every statement through SQLAlchemy's event machinery.
    engine.dialect.do_begin = start  # type: ignore[method-assign]
    return engine
