"""Players' inboxes."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "inbox",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("message_id", sa.Text, primary_key=True),
        sa.Column("sender_id", sa.Text, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("sent_at_ms", sa.BigInteger, nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
        sa.Column("unread", sa.Boolean, nullable=False),
        sa.Column("message", sa.LargeBinary, nullable=False),
    )
    op.create_index("inbox_sender", "inbox", ["sender_id"])
    op.create_index("inbox_topic", "inbox", ["topic", "player_id"])
    op.create_index("inbox_expiry", "inbox", ["expires_at_ms"])
