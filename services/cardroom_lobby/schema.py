"""The lobby's data. The tables and chairs are a copy of what the table services publish."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("stake_cents", sa.BigInteger, nullable=False),
    sa.Column("turn_seconds", sa.BigInteger, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("practice", sa.Boolean, nullable=False),
    sa.Column("load_test", sa.Boolean, nullable=False),
    sa.Column("has_room", sa.Boolean, nullable=False),
    sa.Column("has_bots", sa.Boolean, nullable=False),
    sa.Column("created_at_ms", sa.BigInteger, nullable=False),
    sa.Column("message", sa.LargeBinary, nullable=False),  # a `cardroom.v1.Table`
    sa.Index("tables_by_age", "load_test", "listed", "created_at_ms", "id"),
)

chairs = sa.Table(
    "chairs",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Index("chairs_by_player", "player_id"),
)

invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False),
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
