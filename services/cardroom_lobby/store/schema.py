"""The lobby's data. The tables and chairs are a copy of what the table services publish."""

import sqlalchemy as sa

from cardroom_room.tables.projection import define_schema

metadata = sa.MetaData()

tables, chairs = define_schema(
    metadata,
    sa.Column("turn_seconds", sa.BigInteger, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("practice", sa.Boolean, nullable=False),
    sa.Column("has_room", sa.Boolean, nullable=False),
    sa.Column("has_bots", sa.Boolean, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("message", sa.LargeBinary, nullable=False),  # a `cardroom.v1.Table`
    sa.Index("tables_by_age", "realm", "listed", "created_at_ms", "id"),
)

invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False),
    sa.Column("number", sa.BigInteger, nullable=False, server_default="0"),
    sa.Index("invitations_by_code", "code", unique=True),
)

# Chairs at practice tables that have been asked for. There are few at a time.
claims = sa.Table(
    "claims",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("ends_at_ms", sa.BigInteger, nullable=False),
)

openings = sa.Table(
    "openings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("table_id", sa.Text, nullable=False, index=True),
    sa.Column("ends_at_ms", sa.BigInteger, nullable=False, index=True),
)
