"""The ledger's tables. The feed is its journal: what each transfer was for is stored only there."""

import sqlalchemy as sa

metadata = sa.MetaData()

_ROW_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")

house = sa.Table(
    "house",
    metadata,
    sa.Column("account", _ROW_NUMBER, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("cents", sa.BigInteger, nullable=False),
)

wallets = sa.Table(
    "wallets",
    metadata,
    sa.Column("account", _ROW_NUMBER, primary_key=True, autoincrement=False),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("available_cents", sa.BigInteger, nullable=False),
    sa.Column("held_cents", sa.BigInteger, nullable=False),
    sa.Column("version", sa.BigInteger, nullable=False),
    sa.Column("topped_up_day", sa.Integer, nullable=False),
    sa.Column("next_top_up_ms", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("lost_to_people_cents", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("over_allowance_cents", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("passed_on_cents", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("debt_cents", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("escrow_cents", sa.BigInteger, nullable=False, server_default="0"),
    sa.CheckConstraint("available_cents >= 0 AND held_cents >= 0", name="wallets_not_overdrawn"),
    sa.Index("wallets_player", "player_id", unique=True),
)
IS_IN_DEBT = sa.text("debt_cents > 0")
sa.Index("wallets_in_debt", wallets.c.account, sqlite_where=IS_IN_DEBT, postgresql_where=IS_IN_DEBT)

holds = sa.Table(
    "holds",
    metadata,
    sa.Column("account", _ROW_NUMBER, primary_key=True, autoincrement=False),
    sa.Column("hold_id", sa.Text, nullable=False),
    sa.Column("wallet", sa.BigInteger, nullable=False),
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("cents", sa.BigInteger, nullable=False),
    sa.Column("released", sa.Boolean, nullable=False),
    sa.CheckConstraint("cents >= 0", name="holds_not_overdrawn"),
    sa.Index("holds_id", "hold_id", unique=True),
)
# SQLite uses a partial index only for a query that spells its condition the same way.
IS_OPEN = sa.text("NOT released")
sa.Index(
    "holds_open", holds.c.wallet, holds.c.account, sqlite_where=IS_OPEN, postgresql_where=IS_OPEN
)

postings = sa.Table(
    "postings",
    metadata,
    sa.Column("number", sa.BigInteger, primary_key=True),  # the transfer's, in the feed
    sa.Column("account", sa.BigInteger, primary_key=True),
    sa.Column("cents", sa.BigInteger, nullable=False),
    sa.Column("statement_of", sa.BigInteger),  # a wallet
    sqlite_with_rowid=False,
)
_IS_LINE = postings.c.statement_of.is_not(None)
sa.Index(
    "postings_statement",
    postings.c.statement_of,
    postings.c.number,
    sqlite_where=_IS_LINE,
    postgresql_where=_IS_LINE,
)

receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("key_hash", sa.LargeBinary, primary_key=True),
    sa.Column("contents_hash", sa.LargeBinary, nullable=False),
    sa.Column("outcome", sa.LargeBinary, nullable=False),
    sa.Column("hand_number", sa.BigInteger, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)

# What a player who has had a top-up has lost to one person, as far as that is not counted.
allowances = sa.Table(
    "allowances",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("used_cents", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

purchases = sa.Table(
    "purchases",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("number", sa.BigInteger, nullable=False),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("product_id", sa.Text, nullable=False),
    sa.Column("cents", sa.BigInteger, nullable=False),
    sa.Column("granted_at_ms", sa.BigInteger, nullable=False),
    sa.Column("reversed_at_ms", sa.BigInteger, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("taken_cents", sa.BigInteger, nullable=False),
    sa.Index("purchases_number", "number", unique=True),
    sa.Index("purchases_player", "player_id", "number"),
)

fees = sa.Table(
    "fees",
    metadata,
    sa.Column("entry_id", sa.Text, primary_key=True),
    sa.Column("tournament_id", sa.Text, nullable=False),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("cents", sa.BigInteger, nullable=False),
    sa.Column("held", sa.Boolean, nullable=False),
)
IS_HELD = sa.text("held")
sa.Index("fees_held", fees.c.tournament_id, sqlite_where=IS_HELD, postgresql_where=IS_HELD)

closed_escrows = sa.Table(
    "closed_escrows",
    metadata,
    sa.Column("tournament_id", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)

streaks = sa.Table(
    "streaks",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("day_ends_ms", sa.BigInteger, nullable=False),
    sa.Column("length_days", sa.Integer, nullable=False),
    sa.Column("cents", sa.BigInteger, nullable=False),
    sa.Column("paused_until_ms", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# By the quarter of an hour, since a day in any time zone is made of whole ones.
house_flows = sa.Table(
    "house_flows",
    metadata,
    sa.Column("from_ms", sa.BigInteger, primary_key=True),
    sa.Column("account", sa.BigInteger, primary_key=True),
    sa.Column("paid_cents", sa.BigInteger, nullable=False),
    sa.Column("taken_cents", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

annulments = sa.Table(
    "annulments",
    metadata,
    sa.Column("id", _ROW_NUMBER, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("request", sa.LargeBinary, nullable=False),
    sa.Column("through", sa.BigInteger, nullable=False),
    sa.Column("hand_count", sa.BigInteger, nullable=False),
    sa.Column("paid_count", sa.BigInteger, nullable=False),
    sa.Column("unpaid_cents", sa.BigInteger, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("report", sa.LargeBinary),
    sa.Index("annulments_key", "key", unique=True),
)

annulled_hands = sa.Table(
    "annulled_hands",
    metadata,
    sa.Column("hand_number", _ROW_NUMBER, primary_key=True, autoincrement=False),
    sa.Column("annulment", sa.BigInteger, nullable=False),
    sa.Column("number", sa.BigInteger, nullable=False),  # of the event that says so
    sa.Index("annulled_hands_number", "number", unique=True),
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("last_at_ms", sa.BigInteger, nullable=False),
    sa.Column("state", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

flagged_players = sa.Table(
    "flagged_players",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("flagged_at_ms", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Consecutive entries that have left the feed's table. `entries.py` reads the two as one.
archived_entries = sa.Table(
    "archived_entries",
    metadata,
    sa.Column("last_number", _ROW_NUMBER, primary_key=True, autoincrement=False),
    sa.Column("block", sa.LargeBinary, nullable=False),
)

# The runtime writes it.
feed = sa.table("feed", sa.column("number", sa.BigInteger), sa.column("entry", sa.LargeBinary))
