"""Tournaments' entry fees and prizes."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute(
        "INSERT INTO house (account, name, cents) VALUES"
        " (12, 'escrow', 0), (13, 'added_prizes', 0), (14, 'forfeits', 0)"
    )
    op.add_column(
        "wallets", sa.Column("escrow_cents", sa.BigInteger, nullable=False, server_default="0")
    )
    op.create_table(
        "fees",
        sa.Column("entry_id", sa.Text, primary_key=True),
        sa.Column("tournament_id", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("cents", sa.BigInteger, nullable=False),
        sa.Column("held", sa.Boolean, nullable=False),
    )
    held = sa.text("held")
    op.create_index(
        "fees_held", "fees", ["tournament_id"], sqlite_where=held, postgresql_where=held
    )
    op.create_table(
        "closed_escrows",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
