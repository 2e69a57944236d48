"""Friendships, requests for them, and each player's friend code and settings."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "friendships",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("friend_id", sa.Text, primary_key=True),
        sa.Column("since_ms", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "friend_requests",
        sa.Column("sender_id", sa.Text, primary_key=True),
        sa.Column("recipient_id", sa.Text, primary_key=True),
        sa.Column("sent_at_ms", sa.BigInteger, nullable=False),
        sa.Column("cancelled", sa.Boolean, nullable=False),
        sa.Column("declined", sa.Boolean, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False),
    )
    op.create_index("friend_requests_recipient", "friend_requests", ["recipient_id"])
    op.create_index("friend_requests_sent", "friend_requests", ["sent_at_ms"])
    op.create_table(
        "friend_preferences",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text),
        sa.Column("requests_off", sa.Boolean, nullable=False),
        sa.Column("appear_offline", sa.Boolean, nullable=False),
    )
    op.create_index("friend_preferences_code", "friend_preferences", ["code"], unique=True)
