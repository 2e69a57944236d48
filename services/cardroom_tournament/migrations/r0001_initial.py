"""Tournaments with their entries, tables and unanswered calls, and the series."""

import sqlalchemy as sa
from alembic import op

from cardroom_runtime.sql.migrations import create_cursor_table, create_feed_tables

revision = "0001"
down_revision = None


def upgrade() -> None:
    create_feed_tables()
    create_cursor_table()
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("asked", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("realm", sa.Text, nullable=False),
        sa.Column("maker_id", sa.Text, nullable=False),
        sa.Column("series_id", sa.Text, nullable=False),
        sa.Column("terms", sa.LargeBinary, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("listed_at_ms", sa.BigInteger, nullable=False),
        sa.Column("due_at_ms", sa.BigInteger),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("view", sa.LargeBinary, nullable=False),
        sa.Index("tournaments_by_origin", "origin", unique=True),
        sa.Index("tournaments_in_order", "ended", "listed_at_ms", "id"),
        sa.Index("tournaments_by_maker", "maker_id", "ended"),
        sa.Index("tournaments_by_due", "due_at_ms"),
    )
    op.create_table(
        "entries",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("merit", sa.BigInteger),
        sa.Column("record", sa.Text, nullable=False),
        sa.Index("entries_by_player", "player_id"),
        sa.Index("entries_by_merit", "tournament_id", "merit"),
    )
    for name in ("tables", "calls"):
        op.create_table(
            name,
            sa.Column("key", sa.Text, primary_key=True),
            sa.Column("tournament_id", sa.Text, nullable=False),
            sa.Column("record", sa.Text, nullable=False),
            sa.Index(f"{name}_by_tournament", "tournament_id"),
        )
    op.create_table(
        "series",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("terms", sa.LargeBinary, nullable=False),
        sa.Column("realm", sa.Text, nullable=False),
        sa.Column("in_settings", sa.Boolean, nullable=False),
    )
