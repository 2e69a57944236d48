"""Deletes what is no longer needed, in slices that hold up no move for long."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import DAY_MS, now_ms
from cardroom_runtime.feeds import feed
from cardroom_runtime.sql.bulk import delete_rows
from cardroom_runtime.sql.database import Database
from cardroom_table.domain import stored
from cardroom_table.host.host import Host
from cardroom_table.store import chat, history, notices
from cardroom_table.store.schema import archived_hands, hands, journal, tables
from cardroom_table.store.tables import hand_subject

ROUND_EVERY_S = 20
REST_S = 0.025
# Younger moves are mostly of hands still in play, which a sweep would only pass over.
SWEEP_AFTER_MS = 60_000
MOVES_A_SLICE = 500
ROWS_A_SLICE = 100
# For this long, a repeat of the request that opened a table can't open it again.
CLOSED_TABLE_DAYS = 30
NOTICE_DAYS = 30


async def keep_house(host: Host, database: Database) -> None:
    async def repeat(prune: Callable[[sa.Connection, int], int], days: int) -> None:
        before_ms = now_ms() - days * DAY_MS
        while await database.write(lambda sql: prune(sql, before_ms)) >= ROWS_A_SLICE:  # noqa: ASYNC110
            await asyncio.sleep(REST_S)

    while True:
        await asyncio.sleep(ROUND_EVERY_S)
        if 0 not in host.shards:  # one host does it for all
            continue
        with suppress(Refusal):
            from_ms: int | None = 0
            before_ms = now_ms() - SWEEP_AFTER_MS
            while from_ms is not None and from_ms < before_ms:
                from_ms = await database.write(partial(sweep_journal, from_ms=from_ms))
                await asyncio.sleep(REST_S)
            await repeat(prune_closed_tables, CLOSED_TABLE_DAYS)
            await repeat(partial(chat.prune, limit=ROWS_A_SLICE), host.settings.chat_days)
            notice_days = min(NOTICE_DAYS, host.settings.history_days or NOTICE_DAYS)
            await repeat(partial(notices.prune, limit=ROWS_A_SLICE), notice_days)
            if host.settings.history_days:
                await repeat(prune_hands, host.settings.history_days)


def sweep_journal(connection: sa.Connection, from_ms: int) -> int | None:
    """Delete one slice's moves of finished hands. Returns where the next slice starts, if any."""
    written = journal.c.written_at_ms
    last = sa.select(written).where(written >= from_ms).order_by(written).offset(MOVES_A_SLICE)
    through_ms: int | None = connection.execute(last.limit(1)).scalar()
    in_slice = written >= from_ms if through_ms is None else written.between(from_ms, through_ms)
    is_finished = sa.or_(
        *(sa.exists().where(each.c.id == journal.c.hand_id) for each in (hands, archived_hands))
    )
    connection.execute(journal.delete().where(in_slice, is_finished))
    return None if through_ms is None else through_ms + 1


def prune_closed_tables(connection: sa.Connection, before_ms: int) -> int:
    old = sa.select(tables.c.id).where(tables.c.done_at_ms < before_ms).limit(ROWS_A_SLICE)
    table_ids = list(connection.execute(old).scalars())
    controlled = tables.c.id.in_(table_ids) & tables.c.state.contains('"controller":')
    for text in connection.execute(sa.select(tables.c.state).where(controlled)).scalars().all():
        state = stored.decode(text)
        feed.forget(connection, [hand_subject(state.id, n + 1) for n in range(state.ledger_count)])
    delete_rows(connection, tables.c.id, table_ids)
    feed.forget(connection, table_ids)
    return len(table_ids)


def prune_hands(connection: sa.Connection, before_ms: int) -> int:
    return history.prune(connection, before_ms, ROWS_A_SLICE)
