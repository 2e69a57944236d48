"""Whose clients are still there, as the gateways report it.

The latest report wins. So a player whom one gateway reports gone is present again within a second
if another gateway has them, and their ticket has not moved meanwhile.
"""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_matchmaking.schema import tickets
from cardroom_matchmaking.store import Transaction
from cardroom_matchmaking.tickets import WAITING, Condition

# Gateways report every second. One that dies can't say that its players have gone.
REPORT_LIFE_MS = 3_000


def is_present(transaction: Transaction) -> Condition:
    return tickets.c.present & (tickets.c.seen_at_ms > transaction.now_ms - REPORT_LIFE_MS)


def waiting_ids(transaction: Transaction) -> set[str]:
    return set(transaction.connection.scalars(sa.select(tickets.c.player_id).where(WAITING)))


def report(
    transaction: Transaction, present_ids: Collection[str], gone_ids: Collection[str]
) -> None:
    """Somebody who is in both has reconnected since the gateway's last report."""
    waiting = tickets.update().where(WAITING)
    if gone_ids:
        gone = waiting.where(tickets.c.player_id.in_(gone_ids))
        transaction.connection.execute(gone.values(present=False))
    if present_ids:
        present = waiting.where(tickets.c.player_id.in_(present_ids))
        transaction.connection.execute(present.values(present=True, seen_at_ms=transaction.now_ms))
