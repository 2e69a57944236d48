"""A ticket's life, in SQL."""

import secrets
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from cardroom_matchmaking.queues import Queue
from cardroom_matchmaking.schema import ticket_keys, tickets
from cardroom_matchmaking.store import Transaction
from cardroom_proto.internal.v1.matchmaking_pb2 import TicketChanged
from cardroom_proto.refusals import DEFAULT_RETRY_MS, Refusal
from cardroom_proto.v1 import errors_pb2
from cardroom_proto.v1.matchmaking_pb2 import (
    TICKET_STATUS_CANCELLED,
    TICKET_STATUS_FAILED,
    TICKET_STATUS_MATCHED,
    TICKET_STATUS_WAITING,
    Ticket,
    TicketStatus,
)

KEYS_PER_TICKET = 100
FORGOTTEN_AT_ONCE = 5_000
FULL_QUEUES_RETRY_MS = 2_000

WAITING = tickets.c.ended_at_ms.is_(None)
# Waiting, and in no seating whose outcome is still to come.
QUEUED = WAITING & tickets.c.seating_id.is_(None)

_feed = sa.table("feed", sa.column("subject", sa.Text))

Condition = sa.ColumnElement[bool]


@dataclass(frozen=True, slots=True)
class Wish:
    """What a player asks for, with the defaults filled in."""

    player_id: str
    game: str
    stake_cents: int
    stack_cents: int
    decline_bots: bool

    @property
    def queue(self) -> Queue:
        return Queue(self.game, self.stake_cents)


def existing(transaction: Transaction, wish: Wish, key: str) -> Ticket | None:
    """The ticket that already answers this request: its key's, or the player's waiting one."""
    connection = transaction.connection
    keyed = sa.select(ticket_keys.c.ticket_id).where(
        ticket_keys.c.player_id == wish.player_id, ticket_keys.c.idempotency_key == key
    )
    if row := connection.execute(tickets.select().where(tickets.c.id.in_(keyed))).first():
        if _wish(row) != wish:
            raise Refusal("KEY_REUSED", "This key has made a ticket for something else.")
        return _message(transaction, row)
    own = tickets.select().where(WAITING, tickets.c.player_id == wish.player_id)
    if (row := connection.execute(own).first()) is None:
        return None
    if row.cancel_asked:
        raise Refusal(
            "ALREADY_QUEUED",
            "Your last ticket is still being cancelled.",
            retry_after_ms=DEFAULT_RETRY_MS,
            ticket_id=row.id,
        )
    keys = sa.select(sa.func.count()).where(ticket_keys.c.ticket_id == row.id)
    if _wish(row) != wish or connection.execute(keys).scalar_one() >= KEYS_PER_TICKET:
        raise Refusal("ALREADY_QUEUED", "You are already waiting for a table.", ticket_id=row.id)
    _keep_key(transaction, wish.player_id, key, row.id)
    return _message(transaction, row)


def create(transaction: Transaction, wish: Wish, key: str, rating: int) -> Ticket:
    connection = transaction.connection
    waiting = connection.execute(sa.select(sa.func.count()).select_from(tickets).where(WAITING))
    if waiting.scalar_one() >= transaction.settings.max_waiting_tickets:
        raise Refusal("OVERLOADED", "The queues are full.", retry_after_ms=FULL_QUEUES_RETRY_MS)
    values = {
        **asdict(wish),
        "id": secrets.token_hex(12),
        "rating": rating,
        "created_at_ms": transaction.now_ms,
        "present": False,
        "seen_at_ms": transaction.now_ms,
        "cancel_asked": False,
        "status": TICKET_STATUS_WAITING,
    }
    row = connection.execute(tickets.insert().returning(tickets), values).one()
    _keep_key(transaction, wish.player_id, key, row.id)
    ticket = _message(transaction, row)
    transaction.changes.append(TicketChanged(player_id=wish.player_id, ticket=ticket))
    return ticket


def find(transaction: Transaction, player_id: str, ticket_id: str) -> Ticket:
    query = tickets.select().where(tickets.c.id == ticket_id, tickets.c.player_id == player_id)
    if (row := transaction.connection.execute(query).first()) is None:
        raise Refusal("NOT_FOUND", "You have no such ticket.", field="ticket_id")
    return _message(transaction, row)


def waiting_of(transaction: Transaction, player_id: str) -> list[Ticket]:
    query = tickets.select().where(WAITING, tickets.c.player_id == player_id)
    return [_message(transaction, row) for row in transaction.connection.execute(query)]


def cancel(transaction: Transaction, player_id: str, ticket_id: str) -> Ticket:
    """A ticket that is being seated stays waiting, and is cancelled if that comes to nothing."""
    own = (tickets.c.id == ticket_id) & (tickets.c.player_id == player_id)
    transaction.connection.execute(tickets.update().where(own, WAITING).values(cancel_asked=True))
    _end(transaction, own & QUEUED, TICKET_STATUS_CANCELLED)
    return find(transaction, player_id, ticket_id)


def match(transaction: Transaction, which: Condition, table_id: str) -> None:
    _end(transaction, which, TICKET_STATUS_MATCHED, table_id=table_id)


def fail(transaction: Transaction, which: Condition, refusal: Refusal) -> None:
    _end(transaction, which, TICKET_STATUS_FAILED, failure=refusal.to_message().SerializeToString())


def queue_again(transaction: Transaction, which: Condition) -> None:
    """They keep their time of creation, and with it their wait."""
    _end(transaction, which & tickets.c.cancel_asked, TICKET_STATUS_CANCELLED)
    transaction.connection.execute(tickets.update().where(which).values(seating_id=None))


def forget_old(transaction: Transaction) -> int:
    """Drop some finished tickets, with their keys and feed entries. Returns how many."""
    connection = transaction.connection
    old = tickets.c.ended_at_ms < transaction.now_ms - transaction.settings.ticket_retention_ms
    ids = connection.scalars(sa.select(tickets.c.id).where(old).limit(FORGOTTEN_AT_ONCE)).all()
    if ids:
        connection.execute(tickets.delete().where(tickets.c.id.in_(ids)))
        connection.execute(ticket_keys.delete().where(ticket_keys.c.ticket_id.in_(ids)))
        connection.execute(_feed.delete().where(_feed.c.subject.in_(ids)))
    return len(ids)


def among(ticket_ids: Collection[str]) -> Condition:
    return tickets.c.id.in_(ticket_ids)


def _end(
    transaction: Transaction, which: Condition, status: TicketStatus.ValueType, **outcome: object
) -> None:
    ended = transaction.connection.execute(
        tickets.update()
        .where(which, WAITING)
        .values(status=status, ended_at_ms=transaction.now_ms, seating_id=None, **outcome)
        .returning(tickets)
    )
    transaction.changes.extend(
        TicketChanged(player_id=row.player_id, ticket=_message(transaction, row)) for row in ended
    )


def _keep_key(transaction: Transaction, player_id: str, key: str, ticket_id: str) -> None:
    values = {"player_id": player_id, "idempotency_key": key, "ticket_id": ticket_id}
    transaction.connection.execute(ticket_keys.insert(), values)


def _wish(row: sa.Row[*tuple[Any, ...]]) -> Wish:
    return Wish(row.player_id, row.game, row.stake_cents, row.stack_cents, row.decline_bots)


def _message(transaction: Transaction, row: sa.Row[*tuple[Any, ...]]) -> Ticket:
    settings = transaction.settings
    bots_come = not row.decline_bots and row.stake_cents <= settings.max_bot_stake_cents
    return Ticket(
        id=row.id,
        game=row.game,
        stake_cents=row.stake_cents,
        status=row.status,
        created_at_ms=row.created_at_ms,
        table_id=row.table_id,
        failure=errors_pb2.Refusal.FromString(row.failure) if row.failure else None,
        decline_bots=row.decline_bots,
        waited_ms=max((row.ended_at_ms or transaction.now_ms) - row.created_at_ms, 0),
        bots_at_ms=row.created_at_ms + settings.ticket_bot_wait_ms if bots_come else None,
        expires_at_ms=row.created_at_ms + settings.ticket_expiry_ms,
    )
