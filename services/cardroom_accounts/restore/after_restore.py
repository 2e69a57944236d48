"""Accounts' part in restoring a backup, before any service has started."""

import sqlalchemy as sa

from cardroom_accounts.store.schema import email_codes, outbox, support_codes
from cardroom_accounts.store.sign_in import sessions


def after_restore(connection: sa.Connection) -> None:
    """Every access token stops working, and devices sign in again with their keys."""
    sessions.void_all_tokens(connection)
    # Since the backup, these codes may have been used and this mail sent.
    connection.execute(email_codes.update().values(tries_left=0))
    connection.execute(support_codes.update().values(used=True))
    connection.execute(outbox.delete())
