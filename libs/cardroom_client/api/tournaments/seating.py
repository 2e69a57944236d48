"""Following an entrant from table to table."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

from cardroom_client.errors import Closed
from cardroom_client.stream.play_stream import PlayStream
from cardroom_client.stream.subscriptions import Subscription
from cardroom_client.table.handle import TABLE_IS_OVER, TableHandle
from cardroom_client.table.router import TableRouter
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import CatchUp, ServerFrame
from cardroom_proto.v1.tournament_pb2 import (
    ENTRY_STATUS_ENTERED,
    ENTRY_STATUS_PLAYING,
    ENTRY_STATUS_REFUNDED,
    TournamentEntry,
)

# News can be lost, so a player who is left without a chair asks, well within a turn's time.
_ASK_AGAIN_S = 3.0
# How long the last table may hold up the next.
_PARTING_S = 1.0


class Seating:
    def __init__(
        self,
        stream: PlayStream,
        tables: TableRouter,
        read_entry: Callable[[], Awaitable[TournamentEntry | None]],
    ) -> None:
        self._stream = stream
        self._tables = tables
        self._read_entry = read_entry

    async def tables(self) -> AsyncGenerator[TableHandle, None]:
        await self._stream.open()
        with self._stream.frames("tournament_entry", "catch_up") as news:
            if (entry := await self._read_entry()) is None:
                raise Refusal(Reason.NOT_ENTERED, "You have not entered this tournament.")
            while entry.status in (ENTRY_STATUS_ENTERED, ENTRY_STATUS_PLAYING):
                table = await self._watch(entry.table_id)
                moving = asyncio.create_task(self._move_on(entry, table, news))
                patience_s = _ASK_AGAIN_S if entry.status == ENTRY_STATUS_PLAYING else None
                try:
                    while not moving.done():
                        if table and table.watching and table.has_chair:
                            yield table
                            with suppress(Refusal, Closed):
                                await table.wait_until(lambda it: not it.has_chair)
                        elif not (await asyncio.wait([moving], timeout=patience_s))[0]:
                            news.put(ServerFrame(catch_up=CatchUp()))
                    entry = moving.result()
                finally:
                    moving.cancel()

    async def _watch(self, table_id: str) -> TableHandle | None:
        try:
            return await self._tables.watch(table_id) if table_id else None
        except Refusal as refusal:
            if refusal.reason in TABLE_IS_OVER:
                return None  # the entry is already out of date
            raise

    async def _move_on(
        self, entry: TournamentEntry, table: TableHandle | None, news: Subscription[ServerFrame]
    ) -> TournamentEntry:
        """Waits for the entry to have another status or table, and lets go of this one."""
        while True:
            frame = await anext(news)
            later = frame.tournament_entry
            if frame.HasField("catch_up"):
                if (read := await self._read_entry()) is None:
                    return TournamentEntry(status=ENTRY_STATUS_REFUNDED)
                later = read
            if later.tournament_id != entry.tournament_id or later.revision <= entry.revision:
                continue
            if (later.status, later.table_id) != (entry.status, entry.table_id):
                break
            entry = later
        if table is not None:
            await _part_from(table)
        return later


async def _part_from(table: TableHandle) -> None:
    if table.has_chair:  # the news overtook the table's updates, and so perhaps its last result
        with suppress(Refusal, Closed, TimeoutError):
            await asyncio.wait_for(table.refresh(), _PARTING_S)
    with suppress(Refusal, Closed, TimeoutError):
        await asyncio.wait_for(table.unwatch(), _PARTING_S)
