"""A ticket's life, in SQL."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from cardroom_matchmaking.domain.requests import TicketSpec
from cardroom_matchmaking.store.schema import IN_PARTY, ticket_keys, tickets
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.internal.v1.matchmaking_pb2 import TicketChanged
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import errors_pb2
from cardroom_proto.v1.matchmaking_pb2 import (
    TICKET_STATUS_CANCELLED,
    TICKET_STATUS_FAILED,
    TICKET_STATUS_MATCHED,
    TICKET_STATUS_WAITING,
    Ticket,
    TicketStatus,
)
from cardroom_runtime.feeds import feed
from cardroom_runtime.sql.bulk import Row, select_rows, write_rows

FORGOTTEN_AT_ONCE = 5_000

WAITING = tickets.c.ended_at_ms.is_(None)
# Waiting, and in no seating whose outcome is still to come.
QUEUED = WAITING & tickets.c.seating_id.is_(None)

# Building a statement costs more than running it.
_BY_KEY = (
    sa.select(tickets, ticket_keys.c.idempotency_key)
    .join(ticket_keys, ticket_keys.c.ticket_id == tickets.c.id)
    .where(ticket_keys.c.player_id.in_(sa.bindparam("player_ids")))
    # The concatenation keeps SQLite from probing its index for every pair of player and key.
    .where((ticket_keys.c.idempotency_key + "").in_(sa.bindparam("keys")))
)
_WAITING_OF = tickets.select().where(WAITING, tickets.c.player_id.in_(sa.bindparam("player_ids")))
_COUNT_WAITING = sa.select(sa.func.count()).where(WAITING)
_MATCH = (
    tickets.update()
    .where(tickets.c.seating_id == sa.bindparam("seating"), WAITING)
    .values(status=TICKET_STATUS_MATCHED, seating_id=None)
    .returning(tickets)
)

Condition = sa.ColumnElement[bool]


class _Row(NamedTuple):
    """Of `tickets`."""

    id: str
    player_id: str
    game: str
    stake_cents: int
    stack_cents: int
    decline_bots: bool
    queue: str
    terms: str
    party_id: str
    accept_parties: bool
    rating: int
    created_at_ms: int
    present: bool
    seen_at_ms: int
    seating_id: str | None = None
    cancel_asked: bool = False
    status: TicketStatus.ValueType = TICKET_STATUS_WAITING
    ended_at_ms: int | None = None
    table_id: str | None = None
    failure: bytes | None = None
    party_size: int = 0


@dataclass(frozen=True, slots=True)
class Stored:
    ticket: Ticket
    spec: TicketSpec
    cancel_asked: bool


def create(
    transaction: Transaction, requests: Sequence[tuple[TicketSpec, str, int]]
) -> dict[str, Ticket]:
    """A ticket for each (spec, key, rating), by player."""
    now_ms = transaction.now_ms
    rows = [
        _Row(
            secrets.token_hex(12),
            *spec,
            rating,
            created_at_ms=now_ms,
            present=False,
            seen_at_ms=now_ms,
        )
        for spec, _, rating in requests
    ]
    write_rows(transaction.connection, tickets, rows)
    made = {row.player_id: _message(transaction, row) for row in rows}
    keep_keys(transaction, [(s.player_id, key, made[s.player_id].id) for s, key, _ in requests])
    transaction.changes.extend(TicketChanged(player_id=id_, ticket=made[id_]) for id_ in made)
    return made


def keep_keys(transaction: Transaction, keys: Sequence[tuple[str, str, str]]) -> None:
    """Each is (player's id, key, ticket's id)."""
    write_rows(transaction.connection, ticket_keys, keys)


def count_keys(transaction: Transaction, ticket_id: str) -> int:
    query = sa.select(sa.func.count()).where(ticket_keys.c.ticket_id == ticket_id)
    return transaction.connection.execute(query).scalar_one()


def by_key(
    transaction: Transaction, player_ids: Sequence[str], keys: Sequence[str]
) -> dict[tuple[str, str], Stored]:
    """The tickets that any of these players made under any of these keys, by (player, key)."""
    found = transaction.connection.execute(_BY_KEY, {"player_ids": player_ids, "keys": keys})
    rows = ((_Row(*row), key) for *row, key in found)
    return {(row.player_id, key): _stored(transaction, row) for row, key in rows}


def waiting_of(transaction: Transaction, player_ids: Sequence[str]) -> dict[str, Stored]:
    rows = transaction.connection.execute(_WAITING_OF, {"player_ids": player_ids})
    return {row.player_id: _stored(transaction, row) for row in map(_Row._make, rows)}


def of_party(transaction: Transaction, party_id: str) -> dict[str, Stored]:
    """By player: the tickets of the members who are ready to play."""
    rows = transaction.connection.execute(tickets.select().where(_in_search(party_id)))
    return {row.player_id: _stored(transaction, row) for row in map(_Row._make, rows)}


def count_waiting(transaction: Transaction) -> int:
    return transaction.connection.execute(_COUNT_WAITING).scalar_one()


def find(transaction: Transaction, player_id: str, ticket_id: str) -> Ticket:
    [found] = find_each(transaction, [(player_id, ticket_id)])
    if isinstance(found, Refusal):
        raise found
    return found


def find_each(transaction: Transaction, asked: Sequence[tuple[str, str]]) -> list[Ticket | Refusal]:
    """Each is asked for as (player's id, ticket's id)."""
    rows = select_rows(transaction.connection, tickets.c.id, [ticket_id for _, ticket_id in asked])
    found = {(row.player_id, row.id): _message(transaction, row) for row in map(_Row._make, rows)}
    none = partial(Refusal, Reason.NOT_FOUND, "You have no such ticket.", field="ticket_id")
    return [found.get(each) or none() for each in asked]


def cancel(transaction: Transaction, player_id: str, ticket_id: str) -> Ticket:
    """A ticket that is being seated stays waiting, and is cancelled if that comes to nothing."""
    own = (tickets.c.id == ticket_id) & (tickets.c.player_id == player_id)
    transaction.connection.execute(tickets.update().where(own, WAITING).values(cancel_asked=True))
    _end(transaction, own & QUEUED, TICKET_STATUS_CANCELLED)
    return find(transaction, player_id, ticket_id)


def match(transaction: Transaction, seating_id: str, table_id: str) -> None:
    values = {"seating": seating_id, "table_id": table_id, "ended_at_ms": transaction.now_ms}
    _tell(transaction, transaction.connection.execute(_MATCH, values))


def fail(transaction: Transaction, which: Condition, refusal: Refusal) -> None:
    _end(transaction, which, TICKET_STATUS_FAILED, refusal)


def queue_again(transaction: Transaction, seating_id: str) -> Condition:
    """Returns which they are. They keep their time of creation, and with it their wait."""
    freed = tickets.update().where(tickets.c.seating_id == seating_id).values(seating_id=None)
    return among(transaction.connection.scalars(freed.returning(tickets.c.id)).all())


def cancel_if_asked(transaction: Transaction, which: Condition) -> None:
    _end(transaction, which & tickets.c.cancel_asked, TICKET_STATUS_CANCELLED)


def start_party(transaction: Transaction, party_id: str, size: int) -> None:
    """The time that its members took to agree is not time spent waiting for a table."""
    started = tickets.update().where(_in_search(party_id)).returning(tickets)
    values = {"party_size": size, "created_at_ms": transaction.now_ms}
    _tell(transaction, transaction.connection.execute(started, values))


def end_search(transaction: Transaction, party_id: str, refusal: Refusal) -> None:
    """As with `cancel`, tickets that are being seated end only if that comes to nothing."""
    search = _in_search(party_id)
    fail(transaction, search & QUEUED, refusal)
    transaction.connection.execute(tickets.update().where(search).values(cancel_asked=True))


def redate(transaction: Transaction, created_at_ms: Mapping[str, int]) -> None:
    """Give the waiting tickets these times of creation. Any that is not named starts now."""
    connection, now_ms = transaction.connection, transaction.now_ms
    rows = [
        row._replace(
            created_at_ms=min(created_at_ms.get(row.id, now_ms), now_ms), seen_at_ms=now_ms
        )
        for row in map(_Row._make, connection.execute(tickets.select().where(WAITING)))
    ]
    write_rows(connection, tickets, rows, ("created_at_ms", "seen_at_ms"))
    _tell(transaction, rows)


def forget_old(transaction: Transaction) -> int:
    """Drop some finished tickets, with their keys and feed entries. Returns how many."""
    connection = transaction.connection
    old = tickets.c.ended_at_ms < transaction.now_ms - transaction.settings.ticket_retention_ms
    ids = connection.scalars(sa.select(tickets.c.id).where(old).limit(FORGOTTEN_AT_ONCE)).all()
    if ids:
        connection.execute(tickets.delete().where(tickets.c.id.in_(ids)))
        connection.execute(ticket_keys.delete().where(ticket_keys.c.ticket_id.in_(ids)))
        feed.forget(connection, ids)
    return len(ids)


def is_overdue(transaction: Transaction) -> Condition:
    return tickets.c.created_at_ms <= transaction.now_ms - transaction.settings.ticket_expiry_ms


def among(ticket_ids: Collection[str]) -> Condition:
    return tickets.c.id.in_(ticket_ids)


def _in_search(party_id: str) -> Condition:
    # The database uses a partial index only if the query repeats its condition.
    return sa.and_(IN_PARTY, tickets.c.party_id == party_id, WAITING, ~tickets.c.cancel_asked)


def _end(
    transaction: Transaction,
    which: Condition,
    status: TicketStatus.ValueType,
    refusal: Refusal | None = None,
) -> None:
    """A party is seated whole or not at all, so the rest of its tickets end too."""
    failure = refusal.to_message().SerializeToString() if refusal else None
    ended = transaction.connection.execute(
        tickets.update()
        .where(which, WAITING)
        .values(status=status, ended_at_ms=transaction.now_ms, seating_id=None, failure=failure)
        .returning(tickets)
    ).all()
    _tell(transaction, ended)
    for party_id, player_id in {r.party_id: r.player_id for r in ended if r.party_id}.items():
        problem = "Another member of the party left the queue, or could not be seated."
        why = Refusal(Reason.PARTY_SEARCH_ENDED, problem, player_id=player_id)
        fail(transaction, _in_search(party_id) & QUEUED, why)


def _tell(transaction: Transaction, changed: Iterable[Row]) -> None:
    transaction.changes.extend(
        TicketChanged(player_id=row.player_id, ticket=_message(transaction, row))
        for row in map(_Row._make, changed)
    )


def _stored(transaction: Transaction, row: _Row) -> Stored:
    spec = TicketSpec(
        row.player_id,
        row.game,
        row.stake_cents,
        row.stack_cents,
        row.decline_bots,
        row.queue,
        row.terms,
        row.party_id,
        row.accept_parties,
    )
    return Stored(_message(transaction, row), spec, row.cancel_asked)


def _message(transaction: Transaction, row: _Row) -> Ticket:
    settings = transaction.settings
    bots_come = not row.decline_bots and row.stake_cents <= settings.max_bot_stake_cents
    awaits_party = row.party_id and not row.party_size
    bots_at_ms = row.created_at_ms + settings.ticket_bot_wait_ms
    return Ticket(
        id=row.id,
        game=row.game,
        queue=row.queue,
        stake_cents=row.stake_cents,
        status=row.status,
        created_at_ms=row.created_at_ms,
        table_id=row.table_id or "",
        failure=errors_pb2.Refusal.FromString(row.failure) if row.failure else None,
        decline_bots=bool(row.decline_bots),
        waited_ms=max((row.ended_at_ms or transaction.now_ms) - row.created_at_ms, 0),
        bots_at_ms=bots_at_ms if bots_come and not awaits_party else None,
        expires_at_ms=row.created_at_ms + settings.ticket_expiry_ms,
        party_id=row.party_id,
        accept_parties=bool(row.accept_parties),
    )
