"""The tables. A record is stored as JSON, beside the columns that queries go by."""

import sqlalchemy as sa

metadata = sa.MetaData()

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("origin", sa.Text, nullable=False),  # who asked for it, and under which key
    sa.Column("asked", sa.Text, nullable=False),  # a hash of what they asked for
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("maker_id", sa.Text, nullable=False),
    sa.Column("series_id", sa.Text, nullable=False),
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("ended", sa.Boolean, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),  # for everyone, and not only its own people
    # When it starts or was made, and at last when it ended.
    sa.Column("listed_at_ms", sa.BigInteger, nullable=False),
    sa.Column("due_at_ms", sa.BigInteger),  # of its next tick
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("view", sa.LargeBinary, nullable=False),  # a `Tournament` without its terms
    sa.Index("tournaments_by_origin", "origin", unique=True),
    sa.Index("tournaments_in_order", "ended", "listed_at_ms", "id"),
    sa.Index("tournaments_by_maker", "maker_id", "ended"),
    sa.Index("tournaments_by_due", "due_at_ms"),
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("tournament_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("revision", sa.BigInteger, nullable=False),  # the tournament's, at the last change
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("merit", sa.BigInteger),  # NULL for somebody who is no entrant
    sa.Column("record", sa.Text, nullable=False),
    sa.Index("entries_by_player", "player_id"),
    sa.Index("entries_by_merit", "tournament_id", "merit"),
)


def _numbered(name: str) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("key", sa.Text, primary_key=True),  # the tournament's id and the number
        sa.Column("tournament_id", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Index(f"{name}_by_tournament", "tournament_id"),
    )


tables = _numbered("tables")
calls = _numbered("calls")

series = sa.Table(
    "series",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("in_settings", sa.Boolean, nullable=False),
)
