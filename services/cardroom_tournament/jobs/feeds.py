"""Follows the tables' hands and closures, and accounts' bans and deletions.

A tournament ignores what it has heard before. So a position in a feed is stored after its effects,
and only now and then: the tables and players that are in no tournament cost no writes.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

import sqlalchemy as sa
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.internal.v1.table_host_pb2 import HandEntry
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.service import Service
from cardroom_room.topology import table_service
from cardroom_runtime.feeds import follower
from cardroom_runtime.sql.database import Database
from cardroom_tournament.director import Director
from cardroom_tournament.domain import inputs
from cardroom_tournament.store import queries

M = TypeVar("M", bound=Message)

STORE_EVERY_ENTRIES = 1_000
HANDS_WINDOW_S = 0.05
ACCOUNTS_WINDOW_S = 0.5


async def follow_tables(
    service: Service, database: Database, director: Director, game: str
) -> None:
    async def handle(entries: Sequence[Empty]) -> None:
        hands: list[tuple[str, inputs.Input]] = []
        closures: list[tuple[str, inputs.Input]] = []
        # The feed has two types of entry, and an `Empty` keeps the fields of either.
        for data in (entry.SerializeToString() for entry in entries):
            if (hand := HandEntry.FromString(data).hand).controller:
                hands.append((hand.controller, inputs.HandFinished(hand)))
            elif (table := Table.FromString(data)).closed and table.tournament_id:
                closures.append((table.tournament_id, inputs.TableClosed(table.id)))
        for news in (hands, closures):
            await asyncio.gather(*(director.tell(*each) for each in news))

    await _follow(service, database, table_service(game), Empty, handle, HANDS_WINDOW_S)


async def follow_accounts(service: Service, database: Database, director: Director) -> None:
    async def disqualify(order: inputs.Disqualify, entered_by_ms: int | None) -> None:
        find = partial(queries.entered_by, player_id=order.player_id, by_ms=entered_by_ms)
        for tournament_id in await database.read(find):
            await director.tell(tournament_id, order)
        if order.deleted:
            await database.write(partial(queries.erase_names, maker_id=order.player_id))

    async def handle(entries: Sequence[AccountEvent]) -> None:
        orders: list[tuple[inputs.Disqualify, int | None]] = []
        for entry in entries:
            profile, ban = entry.profile_changed, entry.event.player_banned
            if profile.deleted:
                orders.append((inputs.Disqualify(profile.player_id, deleted=True), None))
            elif ban.player_id and not ban.boards_only:
                # A ban that is read again must not touch an entry made after it was lifted.
                orders.append((inputs.Disqualify(ban.player_id), entry.event.at_ms))
        if player_ids := [order.player_id for order, _ in orders]:
            known = await database.read(partial(queries.known_among, player_ids=player_ids))
            for order, entered_by_ms in orders:
                if order.player_id in known:
                    await disqualify(order, entered_by_ms)

    await _follow(service, database, "accounts", AccountEvent, handle, ACCOUNTS_WINDOW_S)


async def _follow(
    service: Service,
    database: Database,
    source: str,
    entry_type: type[M],
    handle: Callable[[Sequence[M]], Awaitable[None]],
    window_s: float,
) -> None:
    stored, epoch = await database.read(
        lambda sql: (follower.stored_cursor(sql, source), follower.stored_epoch(sql, source))
    )

    async def store(number: int, epoch: str | None = None) -> int:
        def write(sql: sa.Connection) -> None:
            follower.stored_cursor(sql, source, lock=True)
            follower.store_cursor(sql, source, number)
            if epoch is not None:
                follower.store_epoch(sql, source, epoch)

        nonlocal stored
        await database.write(write)
        stored = number
        return number

    async def handle_batch(batch: follower.Batch[M]) -> None:
        await handle(batch.entries)
        if batch.through >= stored + STORE_EVERY_ENTRIES:
            await store(batch.through)

    follower.Follower(
        service,
        source,
        entry_type,
        handle_batch,
        after=stored,
        epoch=epoch,
        start_over=lambda _cursor, new_epoch: store(0, new_epoch),
        window_s=window_s,
    )
