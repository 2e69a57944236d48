"""One game's tables, as stored."""

import sqlalchemy as sa

metadata = sa.MetaData()

leases = sa.Table(
    "leases",
    metadata,
    sa.Column("shard", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("epoch", sa.BigInteger, nullable=False),
    sa.Column("owner", sa.Text, nullable=False),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
)

# A closed table keeps its row, so that a repeated request can't open it again.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("live_shard", sa.Integer),  # NULL once it has closed and owes the ledger nothing
    sa.Column("state", sa.Text, nullable=False),
    sa.Index("tables_live_shard", "live_shard"),
)

# The moves of the hands under way.
journal = sa.Table(
    "journal",
    metadata,
    sa.Column("hand_id", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("command_id", sa.Text, nullable=False),
    sa.Column("timed_out", sa.Boolean, nullable=False),
    sa.Column("sequence", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Ledger operations that have yet to be confirmed.
outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("operation", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

hands = sa.Table(
    "hands",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("ended_at_ms", sa.BigInteger, nullable=False),
    sa.Column("result", sa.LargeBinary, nullable=False),  # a HandResult, compressed with zlib
)

hand_players = sa.Table(
    "hand_players",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("ended_at_ms", sa.BigInteger, primary_key=True),
    sa.Column("hand_id", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)

chat = sa.Table(
    "chat",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("sender_id", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("sent_at_ms", sa.BigInteger, nullable=False),
)
