"""Old entries of the feed can be packed into blocks."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "archived_entries",
        sa.Column(
            "last_number",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("block", sa.LargeBinary, nullable=False),
    )
