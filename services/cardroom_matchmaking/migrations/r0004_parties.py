"""Parties, the tickets that belong to or accept them, and the tables that they open."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for column in (
        sa.Column("party_id", sa.Text, nullable=False, server_default=""),
        sa.Column("accept_parties", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("party_size", sa.Integer, nullable=False, server_default="0"),
    ):
        op.add_column("tickets", column)
    op.add_column(
        "tables", sa.Column("for_parties", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "party_places",
        sa.Column("party_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("invited_at_ms", sa.BigInteger),
        sa.Column("active_at_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("party_places_by_player", "party_places", ["player_id", "invited_at_ms"])
    op.create_index("party_places_by_activity", "party_places", ["active_at_ms"])
    in_party = sa.text("party_id != ''")
    op.create_index(
        "tickets_by_party",
        "tickets",
        ["party_id"],
        sqlite_where=in_party,
        postgresql_where=in_party,
    )
