"""The leaderboard's tables: a checkpoint of what it holds in memory."""

import sqlalchemy as sa

from cardroom_leaderboard.sheet import Column

metadata = sa.MetaData()

tallies = sa.Table(
    "tallies",
    metadata,
    sa.Column("days", sa.Integer, primary_key=True),  # 1, 7, or 0 for all time
    sa.Column("first_day", sa.BigInteger, primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),  # see `standings.sheet_name`
    sa.Column("player_id", sa.Text, primary_key=True),
    *(sa.Column(column.name.lower(), sa.BigInteger) for column in Column),
    sqlite_with_rowid=False,
)

skills = sa.Table(
    "skills",
    metadata,
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sqlite_with_rowid=False,
)

profiles = sa.Table(
    "profiles",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("profile", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# One row. Each rebuild that is asked for raises `wanted`; the tallies and skills are of `saved`.
generation = sa.Table(
    "generation",
    metadata,
    sa.Column("wanted", sa.BigInteger, nullable=False),
    sa.Column("saved", sa.BigInteger, nullable=False),
    # Load tests' hands up to this number in the ledger's feed are forgotten.
    sa.Column("load_tests_after", sa.BigInteger, nullable=False),
)
