"""Brings a service's database up to date with the Alembic revisions in its `migrations` package.

The previous release runs on while a revision is applied, and may be started again afterwards. So a
revision only expands: it adds tables, indexes, and columns that have a default or may be null.
What the previous release still uses is removed a release later, by a revision that says so with
`drop_support_before`. Revision NNNN is the module `rNNNN_something`.
"""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from typing import TypeVar

import sqlalchemy as sa
import structlog

from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.config.process_settings import ProcessSettings
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.sql import identity
from cardroom_runtime.sql.database import Database, allow_statements, cause_of, has_table

T = TypeVar("T")

# Running replicas queue behind a migration that waits for a lock, so it soon steps back.
LOCK_TIMEOUT_MS = 500
RETRY_FOR_S = 600.0
STATEMENT_TIMEOUT_S = 3_600.0

_FLOOR = "schema_floor"

# The runtime's own, in every service's database, so that no service can be without it.
operator_outbox = sa.Table(
    "operator_outbox",
    sa.MetaData(),
    sa.Column("entry_id", sa.Text, primary_key=True),
    sa.Column("call", sa.LargeBinary, nullable=False),  # a cardroom.operator.v1.OperatorCall
)

log = structlog.get_logger()


def migrate_service(settings: ProcessSettings, service: str) -> str:
    """Migrate the database of a service such as "ledger" or "table-osphe", and give its revision.

    For a job that runs before an upgrade. May raise `StartupError`.
    """
    with closing(Database(settings, service)) as database:
        return asyncio.run(bring_up_to_date(database, package_of(service)))


def package_of(service: str) -> str:
    return f"cardroom_{service.partition('-')[0]}"


async def bring_up_to_date(database: Database, package: str) -> str:
    """`migrate`, if it is the room's own database or can become that. May raise `StartupError`."""
    try:
        identity.check_file(database)
        await _patiently(database, lambda sql: identity.check(sql, database))
        revision = await _patiently(database, lambda sql: migrate(sql, database.schema, package))
        await _patiently(database, lambda sql: identity.enrol(sql, database))
        await _patiently(database, lambda sql: identity.record(sql, database))
    except OSError as error:
        place = error.filename or database.data_dir
        raise StartupError(f"{place} can't be used: {error.strerror}.") from None
    except sa.exc.DBAPIError as error:
        if getattr(error.orig, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            raise StartupError(
                f"{database.path} is damaged ({error.orig}); restore the room with "
                "`cardroom admin restore BACKUP --replace`."
            ) from None
        raise
    return revision


async def _patiently(database: Database, transaction: Callable[[sa.Connection], T]) -> T:
    """Again and again, while others hold the locks that it needs."""
    backoff = Backoff(0.1, 2.0)
    give_up_at_s = time.monotonic() + RETRY_FOR_S
    while True:
        try:
            return await database.write(transaction)
        except Refusal as refusal:
            error = refusal.__cause__
            is_locked = isinstance(error, sa.exc.DBAPIError) and cause_of(error) == "locked"
            if not is_locked or time.monotonic() > give_up_at_s:
                cause = str(getattr(error, "orig", refusal)).splitlines()[0]
                problem = f"The {database.service} database can't be opened: {cause}."
                raise StartupError(problem) from None
        log.info("migration_waiting", schema=database.schema)
        await asyncio.sleep(backoff.delay_s())


def migrate(connection: sa.Connection, schema: str, package: str) -> str:
    """Gives the schema's revision, which may be a later release's."""
    ours = max(
        match[1]
        for file in files(f"{package}.migrations").iterdir()
        if (match := re.match(r"r(\d{4})_", file.name))
    )
    _check_schema(connection, schema)
    found = _highest(connection, "alembic_version", "version_num")
    is_behind = found < ours or not has_table(connection, operator_outbox.name)
    if is_behind and connection.dialect.name == "postgresql":
        _take_turn(connection, schema)
        found = _highest(connection, "alembic_version", "version_num")
    if not has_table(connection, operator_outbox.name):
        operator_outbox.create(connection)
    if found < ours:
        _upgrade(connection, package)
        return ours
    if found > ours and _highest(connection, _FLOOR, "revision") > ours:
        raise StartupError(
            f"The {schema} data was written by a later version of Cardroom, whose revision "
            f"{found} no longer supports this one's {ours}."
        )
    return found


def _highest(connection: sa.Connection, table: str, column: str) -> str:
    """Empty if there is no such table."""
    if not has_table(connection, table):
        return ""
    return connection.scalar(sa.text(f"SELECT max({column}) FROM {table}")) or ""


def _take_turn(connection: sa.Connection, schema: str) -> None:
    allow_statements(connection, STATEMENT_TIMEOUT_S)
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(schema))))
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = {LOCK_TIMEOUT_MS}")
    connection.execute(sa.schema.CreateSchema(schema, if_not_exists=True))


def _check_schema(connection: sa.Connection, schema: str) -> None:
    """Or else another service's tables could pass for ours, and ours never be made."""
    if connection.dialect.name == "postgresql":
        path = connection.scalar(sa.text("SELECT current_setting('search_path')"))
        if path.strip('"') != schema:
            raise StartupError(
                f"The connection for {schema} has lost its search_path, as one through a pooler "
                "may; use the pooler's session mode, or connect to PostgreSQL itself."
            )


def _upgrade(connection: sa.Connection, package: str) -> None:
    # Alembic is slow to load, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", _folder("cardroom_runtime.sql.alembic_env"))
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", _folder(f"{package}.migrations"))
    command.upgrade(config, "head")


def _folder(package: str) -> str:
    return str(files(package)).replace("%", "%%")


def refuse_code_before(connection: sa.Connection, revision: str) -> None:
    """As `drop_support_before`, for a transaction that stores what older code would misread."""
    connection.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS {_FLOOR} (revision TEXT NOT NULL)")
    if _highest(connection, _FLOOR, "revision") < revision:
        connection.execute(sa.table(_FLOOR, sa.column("revision")).insert(), {"revision": revision})


# Revisions call the functions below, so what they create must never change.


def drop_support_before(revision: str) -> None:
    """Code whose newest revision is older than this one will refuse to start."""
    from alembic import op

    column = sa.Column("revision", sa.Text, nullable=False)
    op.bulk_insert(op.create_table(_FLOOR, column, if_not_exists=True), [{"revision": revision}])


def create_feed_tables() -> None:
    from alembic import op

    head = op.create_table("feed_head", sa.Column("head", sa.BigInteger, nullable=False))
    op.bulk_insert(head, [{"head": 0}])
    op.create_table(
        "feed",
        sa.Column(
            "number",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("subject", sa.Text),
        sa.Column("entry", sa.LargeBinary, nullable=False),
    )
    named = sa.text("subject IS NOT NULL")
    op.create_index("feed_subject", "feed", ["subject"], sqlite_where=named, postgresql_where=named)


def create_cursor_table() -> None:
    from alembic import op

    op.create_table(
        "feed_cursors",
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
    )
