"""Which of its table's invitation codes each one is."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "invitations", sa.Column("number", sa.BigInteger, nullable=False, server_default="0")
    )
