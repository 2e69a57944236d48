"""Brings a service's database up to date with the Alembic revisions in its `migrations` package."""

from importlib.resources import files

import sqlalchemy as sa
from alembic import command, op
from alembic.config import Config
from alembic.util import CommandError

from cardroom_runtime.startup import StartupError


def migrate(connection: sa.Connection, schema: str, package: str) -> None:
    if connection.dialect.name == "postgresql":
        # Replicas that start together take turns, for as long as a migration needs.
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(schema))))
        connection.execute(sa.schema.CreateSchema(schema, if_not_exists=True))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", _folder("cardroom_runtime.alembic_env"))
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", _folder(f"{package}.migrations"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise StartupError(
            f"The {schema} data was written by a later version of Cardroom ({error})."
        ) from error


def _folder(package: str) -> str:
    return str(files(package)).replace("%", "%%")


# Revisions call the two functions below, so what they create must never change.


def create_feed_tables() -> None:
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
    op.create_table(
        "feed_cursors",
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
    )
