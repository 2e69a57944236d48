"""Old hands can be packed into blocks."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "hand_blocks",
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("first_ended_at_ms", sa.BigInteger, nullable=False),
        sa.Column("block", sa.LargeBinary, nullable=False),
    )
    op.create_index("hand_blocks_ended", "hand_blocks", ["first_ended_at_ms"])
    op.create_table(
        "archived_hands",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("block", sa.BigInteger, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "archived_players",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("ended_at_ms", sa.BigInteger, primary_key=True),
        sa.Column("block", sa.BigInteger, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
