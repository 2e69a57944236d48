"""The matched and party tables that are open, and what the matchmaker knows of each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa

from cardroom_games.configs import QUICK_PLAY_KINDS, queue_name
from cardroom_matchmaking.domain.grouping import RunningTable
from cardroom_matchmaking.domain.queues import NEWCOMER_RATING, Queue, terms_of
from cardroom_matchmaking.domain.requests import LastSeat
from cardroom_matchmaking.store.schema import chairs, seatings, tables, tickets
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PARTY, Table
from cardroom_room.tables.facts import Occupancy, occupancy, people_staying
from cardroom_room.tables.projection import TableProjection, table_row
from cardroom_runtime.feeds.feed import feed_head
from cardroom_runtime.sql.bulk import Row, delete_rows, write_rows

AVOID_MS = 2_000
FEED_LAG_MS = 5_000  # for this long, a match may not yet show in `chairs`
IDS_A_QUERY = 5_000

_RATING = sa.func.coalesce(tables.c.rating, NEWCOMER_RATING)
# In the order of `Queue`.
_QUEUE = tables.c["game", "stake_cents", "realm", "queue", "terms", "for_parties"]
_WITH_ROOM = sa.select(tables.c.id, _RATING, *tables.c["people", "bots", "empty"]).where(
    *(column == sa.bindparam(name) for column, name in zip(_QUEUE, Queue._fields, strict=True)),
    tables.c.inviting == sa.true(),
    tables.c.avoid_until_ms <= sa.bindparam("now_ms"),
)
_PLACES = sa.select(*_QUEUE, tables.c.id)
_SEATED = (
    _PLACES.add_columns(sa.null(), chairs.c.player_id)
    .join(chairs, chairs.c.table_id == tables.c.id)
    .where(chairs.c.player_id.in_(sa.bindparam("player_ids")))
)
_MATCHED = (
    _PLACES.add_columns(tickets.c.ended_at_ms, tickets.c.player_id)
    .join(tickets, tickets.c.table_id == tables.c.id)
    .where(tickets.c.player_id.in_(sa.bindparam("player_ids")))
    .order_by(tickets.c.ended_at_ms)
)
_PLAYER_IDS = sa.bindparam("player_ids", expanding=True, type_=sa.Text)
_WHEREABOUTS = sa.union_all(
    sa.select(chairs.c.player_id, chairs.c.table_id).where(chairs.c.player_id.in_(_PLAYER_IDS)),
    sa.select(tickets.c.player_id, seatings.c.table_id)
    .join(seatings, seatings.c.id == tickets.c.seating_id)
    .where(tickets.c.player_id.in_(_PLAYER_IDS)),
    sa.select(tickets.c.player_id, tickets.c.table_id).where(
        tickets.c.player_id.in_(_PLAYER_IDS),
        tickets.c.ended_at_ms > sa.bindparam("since_ms"),
        tickets.c.table_id.is_not(None),
    ),
)


class MatchedTableProjection(TableProjection):
    """It takes the lock that every writer takes first, so that none can deadlock."""

    tables, chairs = tables, chairs
    changing = ("people", "bots", "empty", "inviting")

    def own_values(self, table: Table) -> Row:
        config = table.config
        queue = queue_name(config.kind, config.queue), terms_of(config)
        return _own_values((*queue, config.kind == TABLE_KIND_PARTY), None, occupancy(table))

    def seated_ids(self, table: Table) -> set[str]:
        return people_staying(table)

    def apply(self, connection: sa.Connection, changes: list[Table]) -> None:
        if matched := [table for table in changes if table.config.kind in QUICK_PLAY_KINDS]:
            feed_head(connection, lock=True)
            super().apply(connection, matched)

    def forget_game(self, connection: sa.Connection, game: str) -> None:
        feed_head(connection, lock=True)
        super().forget_game(connection, game)


def _own_values(queue: Iterable[object], rating: int | None, counts: Occupancy) -> Row:
    """`queue` has the fields of `Queue` from its name on."""
    return *queue, rating, *counts, counts.people > 0 and counts.has_room, 0


def with_room(transaction: Transaction, queue: Queue) -> list[RunningTable]:
    values = {**queue._asdict(), "now_ms": transaction.now_ms}
    return [RunningTable(*row) for row in transaction.connection.execute(_WITH_ROOM, values)]


def last_seats_of(
    transaction: Transaction, player_ids: Sequence[str]
) -> dict[tuple[str, Queue], LastSeat]:
    """By (player, queue).

    A match is known before the feed tells of it, and the feed remembers after the ticket is gone.
    """
    return {
        (player_id, Queue._make(queue)): LastSeat(table_id, matched_at_ms)
        for query in (_SEATED, _MATCHED)  # the latest match has the last word
        for *queue, table_id, matched_at_ms, player_id in transaction.connection.execute(
            query, {"player_ids": player_ids}
        )
    }


def whereabouts(transaction: Transaction, player_ids: Collection[str]) -> dict[str, set[str]]:
    """The tables at which these players sit, or to which they are on their way."""
    found = defaultdict(set)
    since_ms = transaction.now_ms - FEED_LAG_MS
    ids = list(player_ids)
    for start in range(0, len(ids), IDS_A_QUERY):
        values = {"player_ids": ids[start : start + IDS_A_QUERY], "since_ms": since_ms}
        for player_id, table_id in transaction.connection.execute(_WHEREABOUTS, values):
            found[player_id].add(table_id)
    return dict(found)


def expect(transaction: Transaction, new_tables: Sequence[tuple[str, Queue, int]]) -> None:
    """Note the (id, queue, rating) of tables that are about to open."""
    rows = [
        table_row(id_, game, cents, realm, _own_values(rest, rating, Occupancy(0, 0, 0)))
        for id_, (game, cents, realm, *rest), rating in new_tables
    ]
    write_rows(transaction.connection, tables, rows)


def blend_rating(transaction: Transaction, table_id: str, newcomer_rating: int) -> None:
    """A table's rating starts as its founders' mean, and drifts toward those who join."""
    blended = (_RATING * tables.c.people + newcomer_rating) // (tables.c.people + 1)
    transaction.connection.execute(
        tables.update().where(tables.c.id == table_id).values(rating=blended)
    )


def avoid(transaction: Transaction, table_id: str) -> None:
    """Send nobody for a while to a table that has just turned somebody away."""
    until_ms = transaction.now_ms + AVOID_MS
    transaction.connection.execute(
        tables.update().where(tables.c.id == table_id).values(avoid_until_ms=until_ms)
    )


def avoid_none(transaction: Transaction) -> None:
    avoided = tables.update().where(tables.c.avoid_until_ms > 0)
    transaction.connection.execute(avoided.values(avoid_until_ms=0))


def forget(connection: sa.Connection, table_id: str) -> None:
    delete_rows(connection, tables.c.id, [table_id])
