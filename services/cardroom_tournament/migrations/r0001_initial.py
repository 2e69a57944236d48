"""The feed, and the positions in other services' feeds."""

from cardroom_runtime.sql.migrations import create_cursor_table, create_feed_tables

revision = "0001"
down_revision = None


def upgrade() -> None:
    create_feed_tables()
    create_cursor_table()
