"""Seatings, in SQL: each is on disk before its table is called, and until the outcome is.

A ticket is in at most one seating, and leaves it only on a definite answer from the table. That is
why no crash, lost reply or second replica can seat a player twice.
"""

import secrets
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from cardroom_matchmaking.domain.grouping import Group
from cardroom_matchmaking.domain.queues import Queue
from cardroom_matchmaking.domain.requests import TicketSpec
from cardroom_matchmaking.domain.seating import Seating, seating_for
from cardroom_matchmaking.store import running_tables, tickets
from cardroom_matchmaking.store.presence import is_present
from cardroom_matchmaking.store.schema import seatings
from cardroom_matchmaking.store.schema import tickets as ticket_rows
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest, SitRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal

# How long an attempt is left to the replica that began it.
ATTEMPT_MS = 4_000

# These say that the table won't do, and nothing against the player.
_TRY_ELSEWHERE = (Reason.TABLE_FULL, Reason.TABLE_CLOSED, Reason.TABLE_NOT_FOUND)

_END_STANDING = seatings.delete().where(
    seatings.c.id == sa.bindparam("seating"), ~seatings.c.abandoned
)
_ENROL = ticket_rows.update().where(ticket_rows.c.id == sa.bindparam("ticket"))


def begin(transaction: Transaction, groups: Sequence[tuple[Queue, Group]]) -> list[Seating]:
    """Record the groups whose tickets are all still queued and present."""
    if not groups:
        return []
    wanted = [candidate.ticket_id for _, group in groups for candidate in group.candidates]
    rows = transaction.connection.execute(
        sa.select(ticket_rows.c.id, ticket_rows.c.player_id, ticket_rows.c.stack_cents).where(
            tickets.among(wanted), tickets.QUEUED, is_present(transaction)
        )
    )
    free = {row.id: Entrant(player_id=row.player_id, stack_cents=row.stack_cents) for row in rows}
    begun, new_tables = [], []
    for queue, group in groups:
        ticket_ids = [candidate.ticket_id for candidate in group.candidates]
        if all(ticket_id in free for ticket_id in ticket_ids):
            entrants = [free[ticket_id] for ticket_id in ticket_ids]
            seating = seating_for(secrets.token_hex(12), queue, group, entrants)
            begun.append((seating, ticket_ids))
            if group.table_id is None:
                rating = sum(candidate.rating for candidate in group.candidates) // len(
                    group.candidates
                )
                new_tables.append((seating.table_id, queue, rating))
    running_tables.expect(transaction, new_tables)
    _record(transaction, begun)
    return [seating for seating, _ in begun]


def begin_return(
    transaction: Transaction, ticket_id: str, spec: TicketSpec, table_id: str
) -> Seating:
    """Record that a ticket goes to the table at which its player already has a chair."""
    entrant = Entrant(player_id=spec.player_id, stack_cents=spec.stack_cents)
    request = SitRequest(table_id=table_id, entrant=entrant)
    seating = Seating(secrets.token_hex(12), spec.game, request)
    _record(transaction, [(seating, [ticket_id])])
    return seating


def _record(transaction: Transaction, begun: Sequence[tuple[Seating, list[str]]]) -> None:
    if not begun:
        return
    rows = [
        {
            "id": seating.id,
            "game": seating.game,
            "table_id": seating.table_id,
            "opens_table": isinstance(seating.request, OpenTableRequest),
            "request": seating.request.SerializeToString(),
            "attempt": seating.attempt,
            "due_at_ms": transaction.now_ms + ATTEMPT_MS,
            "unanswered": False,
            "abandoned": False,
        }
        for seating, _ in begun
    ]
    transaction.connection.execute(seatings.insert(), rows)
    transaction.connection.execute(
        _ENROL,
        [{"ticket": each, "seating_id": seating.id} for seating, ids in begun for each in ids],
    )


def resume_due(transaction: Transaction) -> list[Seating]:
    """Take over the seatings that got no answer, or whose replica has died."""
    connection = transaction.connection
    rows = connection.execute(
        seatings.update()
        .where(seatings.c.due_at_ms <= transaction.now_ms)
        .values(attempt=seatings.c.attempt + 1, due_at_ms=transaction.now_ms + ATTEMPT_MS)
        .returning(seatings)
    ).all()
    if not rows:
        return []
    withdrawn = sa.select(ticket_rows.c.seating_id).where(
        ticket_rows.c.seating_id.in_([row.id for row in rows]),
        ticket_rows.c.cancel_asked | ~is_present(transaction) | tickets.is_overdue(transaction),
    )
    withdrawn_ids = set(connection.scalars(withdrawn))
    return [_resumed(row, row.id in withdrawn_ids) for row in rows]


def _resumed(row: sa.Row[*tuple[Any, ...]], withdrawn: bool) -> Seating:
    request: OpenTableRequest | SitRequest = OpenTableRequest() if row.opens_table else SitRequest()
    request.ParseFromString(row.request)
    return Seating(row.id, row.game, request, row.attempt, withdrawn, row.abandoned)


def postpone(transaction: Transaction, seating: Seating, delay_ms: int) -> None:
    postponed = {"due_at_ms": transaction.now_ms + delay_ms, "unanswered": True}
    transaction.connection.execute(seatings.update().where(_is_latest(seating)).values(postponed))


def restart_attempts(transaction: Transaction) -> None:
    due_at_ms = transaction.now_ms + ATTEMPT_MS
    transaction.connection.execute(seatings.update().values(due_at_ms=due_at_ms))


def abandon(transaction: Transaction, seating: Seating) -> bool:
    """Decide to undo it, for good. False if another attempt has taken it over."""
    statement = seatings.update().where(_is_latest(seating)).values(abandoned=True)
    return transaction.connection.execute(statement).rowcount > 0


def succeed(transaction: Transaction, seating: Seating) -> list[str]:
    """The table has seated the players. Returns those who must not stay.

    There are such players only if this replica stalled for so long that another gave up on the
    seating, and may have sent them elsewhere.
    """
    connection = transaction.connection
    if connection.execute(_END_STANDING, {"seating": seating.id}).rowcount:
        if isinstance(seating.request, SitRequest):
            rating = sa.select(ticket_rows.c.rating).where(_members(seating))
            running_tables.blend_rating(
                transaction, seating.table_id, connection.scalars(rating).one()
            )
        tickets.match(transaction, seating.id, seating.table_id)
        return []
    on_their_way = sa.select(seatings.c.id).where(
        seatings.c.table_id == seating.table_id, ~seatings.c.abandoned
    )
    belonging = sa.select(ticket_rows.c.player_id).where(
        ticket_rows.c.player_id.in_(seating.player_ids),
        (ticket_rows.c.table_id == seating.table_id) | ticket_rows.c.seating_id.in_(on_their_way),
    )
    return sorted(set(seating.player_ids) - set(connection.scalars(belonging)))


def give_up(transaction: Transaction, seating: Seating, refusal: Refusal | None) -> None:
    """The table has seated nobody. Tickets that `refusal` is about fail; the rest queue again."""
    connection = transaction.connection
    if not connection.execute(seatings.delete().where(_is_latest(seating))).rowcount:
        return
    if isinstance(seating.request, OpenTableRequest):
        running_tables.forget(connection, seating.table_id)
    members = tickets.queue_again(transaction, seating.id)
    if refusal and refusal.reason in _TRY_ELSEWHERE:
        running_tables.avoid(transaction, seating.table_id)
    elif refusal and refusal.reason != Reason.STACK_TOO_SMALL:  # another table will take it
        culprit_id = refusal.metadata.get("player_id")
        at_fault = [culprit_id] if culprit_id in seating.player_ids else seating.player_ids
        tickets.fail(transaction, members & ticket_rows.c.player_id.in_(at_fault), refusal)
    tickets.cancel_if_asked(transaction, members)


def _members(seating: Seating) -> tickets.Condition:
    return ticket_rows.c.seating_id == seating.id


def _is_latest(seating: Seating) -> tickets.Condition:
    return (seatings.c.id == seating.id) & (seatings.c.attempt == seating.attempt)
