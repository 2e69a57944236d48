"""The matchmaker's transactions: one writer at a time on all replicas, and one clock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import sqlalchemy as sa

from cardroom_matchmaking import metrics
from cardroom_matchmaking.settings import MatchmakingSettings
from cardroom_matchmaking.store.schema import party_places
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.matchmaking_pb2 import TicketChanged
from cardroom_proto.v1.matchmaking_pb2 import (
    TICKET_STATUS_CANCELLED,
    TICKET_STATUS_FAILED,
    TICKET_STATUS_MATCHED,
    Ticket,
)
from cardroom_runtime.feeds.feed import append, feed_head
from cardroom_runtime.sql.database import Database, database_now_ms

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Transaction:
    connection: sa.Connection
    settings: MatchmakingSettings
    now_ms: int
    changes: list[TicketChanged] = field(default_factory=list)  # for the feed
    party_news: set[str] = field(default_factory=set)  # the players whose party has changed


class Store:
    def __init__(
        self,
        settings: MatchmakingSettings,
        database: Database,
        announce: Callable[[FeedPage], None],
        tell_of_party: Callable[[set[str]], None] = lambda _player_ids: None,
    ) -> None:
        self.settings = settings
        self._database = database
        self._announce = announce
        self._tell_of_party = tell_of_party

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self._database.read(lambda connection: work(self._begin(connection)))

    async def poll(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._database.poll(work)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        def run(connection: sa.Connection) -> tuple[T, Transaction, FeedPage]:
            feed_head(connection, lock=True)
            transaction = self._begin(connection)
            result = work(transaction)
            page = append(connection, [(each.ticket.id, each) for each in transaction.changes])
            _note_party_tickets(transaction)
            return result, transaction, page

        result, transaction, page = await self._database.write(run)
        self._announce(page)
        if transaction.party_news:
            self._tell_of_party(transaction.party_news)
        for change in transaction.changes:
            _count(change.ticket)
        return result

    def _begin(self, connection: sa.Connection) -> Transaction:
        return Transaction(connection, self.settings, database_now_ms(connection))


def _note_party_tickets(transaction: Transaction) -> None:
    """Members see which of them have tickets."""
    if party_ids := {change.ticket.party_id for change in transaction.changes} - {""}:
        places = party_places.c
        members = sa.select(places.player_id).where(
            places.party_id.in_(party_ids), places.invited_at_ms.is_(None)
        )
        transaction.party_news.update(transaction.connection.scalars(members))


def _count(ticket: Ticket) -> None:
    if ticket.status == TICKET_STATUS_MATCHED:
        metrics.ENDED.labels(ticket.game, "MATCHED").inc()
        metrics.WAIT_SECONDS.labels(ticket.game).observe(ticket.waited_ms / 1000)
    elif ticket.status == TICKET_STATUS_CANCELLED:
        metrics.ENDED.labels(ticket.game, "CANCELLED").inc()
    elif ticket.status == TICKET_STATUS_FAILED:
        metrics.ENDED.labels(ticket.game, ticket.failure.reason).inc()
