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

hosts = sa.Table(
    "hosts",
    metadata,
    sa.Column("address", sa.Text, primary_key=True),
    sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
    sa.Column("draining", sa.Boolean, nullable=False),
)

# One row, whose notice is NULL unless the game is in maintenance.
maintenance = sa.Table("maintenance", metadata, sa.Column("notice", sa.Text))

# A closed table keeps its row, so that a repeated request can't open it again.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("shard", sa.Integer, nullable=False),
    sa.Column("done_at_ms", sa.BigInteger),  # since when it is closed and owes the ledger nothing
    sa.Column("open_hand_id", sa.Text),  # under way, or not yet paid
    sa.Column("state", sa.Text, nullable=False),
    # An ApplyRequest: the ledger operations that have yet to be confirmed.
    sa.Column("outbox", sa.LargeBinary, nullable=False),
    sa.Index("tables_done", "done_at_ms", "shard"),
)

# The moves of the hands under way. They are kept in order of time, so that a commit appends to one
# page where an order by hand would dirty a page for each move. A sweep follows each hand's end.
journal = sa.Table(
    "journal",
    metadata,
    sa.Column("written_at_ms", sa.BigInteger, primary_key=True),
    sa.Column("hand_id", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("command_id", sa.Text, nullable=False),
    sa.Column("timed_out", sa.Boolean, nullable=False),
    sa.Column("sequence", sa.BigInteger, nullable=False),
    # Where several hosts share the database: a second guard behind the leases.
    sa.Index("journal_hand", "hand_id", "position", unique=True).ddl_if(dialect="postgresql"),
    sqlite_with_rowid=False,
)

hands = sa.Table(
    "hands",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("ended_at_ms", sa.BigInteger, nullable=False),
    sa.Column("result", sa.LargeBinary, nullable=False),  # a HandResult, compressed with zlib
    sa.Index("hands_ended", "ended_at_ms"),
)

hand_players = sa.Table(
    "hand_players",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("ended_at_ms", sa.BigInteger, primary_key=True),
    sa.Column("hand_id", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)

# These three take the place of the two above for a hand that has been archived.
hand_blocks = sa.Table(
    "hand_blocks",
    metadata,
    sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("first_ended_at_ms", sa.BigInteger, nullable=False),
    sa.Column("block", sa.LargeBinary, nullable=False),  # of HandResults
    sa.Index("hand_blocks_ended", "first_ended_at_ms"),
)

archived_hands = sa.Table(
    "archived_hands",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("block", sa.BigInteger, nullable=False),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False),
    sqlite_with_rowid=False,
)

archived_players = sa.Table(
    "archived_players",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("ended_at_ms", sa.BigInteger, primary_key=True),
    sa.Column("block", sa.BigInteger, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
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
    sa.Index("chat_sent", "sent_at_ms"),
)

notices = sa.Table(
    "notices",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at_ms", sa.BigInteger, nullable=False),
    sa.Column("notice", sa.LargeBinary, nullable=False),  # a Notice
    sa.Index("notices_at", "at_ms"),
)
