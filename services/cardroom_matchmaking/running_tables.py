"""The matched tables that are open, in SQL. It lags a little, so a table has the last word."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from cardroom_matchmaking.grouping import RunningTable
from cardroom_matchmaking.queues import Queue
from cardroom_matchmaking.ratings import NEWCOMER_RATING
from cardroom_matchmaking.schema import chairs, tables, tickets
from cardroom_matchmaking.store import Transaction
from cardroom_proto.v1.table_pb2 import (
    CHAIR_STATUS_EMPTY,
    CHAIR_STATUS_PLAYING,
    CHAIR_STATUS_SITTING_OUT,
    TABLE_KIND_MATCHED,
    Table,
)
from cardroom_runtime.database import upsert
from cardroom_runtime.feed import feed_head

AVOID_MS = 2_000

_RATING = sa.func.coalesce(tables.c.rating, NEWCOMER_RATING)


class LastSeat(NamedTuple):
    """Where a player may still be sitting."""

    table_id: str
    matched_at_ms: int | None  # so that what the table said before a new match doesn't count


def people_staying(table: Table) -> set[str]:
    """Those who have a chair and have not asked to give it up, or are about to take a bot's."""
    kept = (CHAIR_STATUS_PLAYING, CHAIR_STATUS_SITTING_OUT)
    profiles = [chair.player for chair in table.chairs if chair.status in kept]
    profiles += [chair.next_player for chair in table.chairs if chair.HasField("next_player")]
    return {profile.player_id for profile in profiles if not profile.bot}


def apply(connection: sa.Connection, changes: list[Table]) -> None:
    """Take in a batch from a table service's feed."""
    latest = {table.id: table for table in changes if table.config.kind == TABLE_KIND_MATCHED}
    if not latest:
        return
    feed_head(connection, lock=True)  # as every writer does, so that none can deadlock
    still_open = [table for table in latest.values() if not table.closed]
    forget(connection, [table.id for table in latest.values() if table.closed])
    upsert(connection, tables, [_row(table) for table in still_open])
    connection.execute(chairs.delete().where(chairs.c.table_id.in_(list(latest))))
    seated = [
        {"table_id": table.id, "player_id": player_id}
        for table in still_open
        for player_id in people_staying(table)
    ]
    if seated:
        connection.execute(chairs.insert(), seated)


def _row(table: Table) -> dict[str, object]:
    unclaimed = [chair for chair in table.chairs if not chair.HasField("next_player")]
    bots = sum(chair.player.bot for chair in unclaimed)
    empty = sum(chair.status == CHAIR_STATUS_EMPTY for chair in unclaimed)
    playing = sum(c.status == CHAIR_STATUS_PLAYING and not c.player.bot for c in unclaimed)
    people = playing + len(table.chairs) - len(unclaimed)
    return {
        "id": table.id,
        "game": table.config.game,
        "stake_cents": table.config.stake_cents,
        "people": people,
        "bots": bots,
        "empty": empty,
        "inviting": people > 0 and bots + empty > 0,
    }


def with_room(transaction: Transaction, queue: Queue) -> list[RunningTable]:
    query = sa.select(tables.c.id, _RATING, tables.c.people, tables.c.bots, tables.c.empty).where(
        tables.c.game == queue.game,
        tables.c.stake_cents == queue.stake_cents,
        tables.c.inviting,
        tables.c.avoid_until_ms <= transaction.now_ms,
    )
    return [RunningTable(*row) for row in transaction.connection.execute(query)]


def last_seats_of(
    transaction: Transaction, player_ids: Sequence[str]
) -> dict[tuple[str, Queue], LastSeat]:
    """By (player, queue).

    A match is known before the feed tells of it, and the feed remembers after the ticket is gone.
    """
    places = sa.select(tables.c.game, tables.c.stake_cents, tables.c.id)
    seated = (
        places.add_columns(sa.null(), chairs.c.player_id)
        .join(chairs, chairs.c.table_id == tables.c.id)
        .where(chairs.c.player_id.in_(player_ids))
    )
    matched = (
        places.add_columns(tickets.c.ended_at_ms, tickets.c.player_id)
        .join(tickets, tickets.c.table_id == tables.c.id)
        .where(tickets.c.player_id.in_(player_ids))
        .order_by(tickets.c.ended_at_ms)
    )
    return {
        (player_id, Queue(game, stake_cents)): LastSeat(*seat)
        for query in (seated, matched)  # the latest match has the last word
        for game, stake_cents, *seat, player_id in transaction.connection.execute(query)
    }


def expect(transaction: Transaction, new_tables: Sequence[tuple[str, Queue, int]]) -> None:
    """Note the (id, queue, rating) of tables that are about to open."""
    rows = [{"id": id_, **queue._asdict(), "rating": rating} for id_, queue, rating in new_tables]
    if rows:
        transaction.connection.execute(tables.insert(), rows)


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


def forget(connection: sa.Connection, table_ids: Collection[str]) -> None:
    if table_ids:
        connection.execute(tables.delete().where(tables.c.id.in_(table_ids)))
