"""The consuming side of a feed: every entry in order, whatever NATS drops or repeats."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

import sqlalchemy as sa
import structlog
from google.protobuf.message import Message
from nats.aio.msg import Msg

from cardroom_proto.internal.v1.feed_pb2 import FeedPage, ReadFeedRequest
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.database import Database, insert
from cardroom_runtime.feed import bus_subject
from cardroom_runtime.service import Service

M = TypeVar("M", bound=Message)

POLL_S = 1.0
ANNOUNCED_BOUND = 256

_cursors = sa.Table(
    "feed_cursors",
    sa.MetaData(),
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("number", sa.BigInteger, nullable=False),
)

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Batch(Generic[M]):
    """All of a feed's entries numbered above `after` and up to `through`."""

    after: int
    through: int
    entries: list[M]


class Follower(Generic[M]):
    """Hands each batch to `handle`, and again later if that raises `Refusal`.

    `handle` may return the number to go on from, if that is not the batch's end.
    With `after=None`, following starts wherever the feed ends when its owner first answers.
    """

    def __init__(
        self,
        service: Service,
        source: str,
        entry_type: type[M],
        handle: Callable[[Batch[M]], Awaitable[int | None]],
        *,
        after: int | None,
    ) -> None:
        self.cursor = after
        self.caught_up = asyncio.Event()  # set once the feed's end has first been reached
        self._source = source
        self._owner = FeedServiceStub(service.channel(source))
        self._entry_type = entry_type
        self._handle = handle
        self._announced: asyncio.Queue[bytes] = asyncio.Queue(ANNOUNCED_BOUND)
        service.spawn(service.bus.subscribe(bus_subject(source), self._receive))
        service.spawn(self._run())

    async def _receive(self, message: Msg) -> None:
        with suppress(asyncio.QueueFull):
            self._announced.put_nowait(message.data)

    async def _run(self) -> None:
        backoff = Backoff()
        while True:
            try:
                await self._catch_up()
                backoff.reset()
                await self._listen_until_gap(time.monotonic() + POLL_S)
            except Refusal as refusal:
                log.debug("feed_stalled", source=self._source, reason=refusal.reason)
                await asyncio.sleep(backoff.delay_s())

    async def _catch_up(self) -> None:
        while True:
            response = await self._owner.ReadFeed(ReadFeedRequest(after=self.cursor))
            await self._apply(response.page)
            if response.page.through >= response.head:
                self.caught_up.set()
                return

    async def _listen_until_gap(self, until_s: float) -> None:
        while (left_s := until_s - time.monotonic()) > 0:
            try:
                announced = [await asyncio.wait_for(self._announced.get(), left_s)]
            except TimeoutError:
                return
            announced += [self._announced.get_nowait() for _ in range(self._announced.qsize())]
            joined = FeedPage(after=self.cursor or 0, through=self.cursor or 0)
            for page in map(FeedPage.FromString, announced):
                if page.after == joined.through:
                    joined.entries.extend(page.entries)
                    joined.through = page.through
                elif page.through > joined.through:
                    return
            await self._apply(joined)

    async def _apply(self, page: FeedPage) -> None:
        resume = None
        if page.through > page.after:
            entries = [self._entry_type.FromString(entry) for entry in page.entries]
            resume = await self._handle(Batch(page.after, page.through, entries))
        self.cursor = page.through if resume is None else resume


def stored_cursor(connection: sa.Connection, source: str, *, lock: bool = False) -> int:
    """How far a feed has been applied. With `lock`, other replicas wait for this transaction."""
    query = sa.select(_cursors.c.number).where(_cursors.c.source == source)
    if lock:
        first_row = insert(connection, _cursors).values(source=source, number=0)
        connection.execute(first_row.on_conflict_do_nothing())
        query = query.with_for_update()
    return connection.execute(query).scalar() or 0


def store_cursor(connection: sa.Connection, source: str, number: int) -> None:
    """Call it in the transaction that has the entries' effects, after locking the cursor."""
    connection.execute(_cursors.update().where(_cursors.c.source == source).values(number=number))


async def follow_into(
    service: Service,
    database: Database,
    source: str,
    entry_type: type[M],
    apply: Callable[[sa.Connection, list[M]], None],
) -> Follower[M]:
    """Apply each entry to the database exactly once, however many replicas follow the feed."""

    async def handle(batch: Batch[M]) -> int:
        def transaction(connection: sa.Connection) -> int:
            cursor = stored_cursor(connection, source, lock=True)
            if cursor != batch.after:
                return cursor
            apply(connection, batch.entries)
            store_cursor(connection, source, batch.through)
            return batch.through

        return await database.write(transaction)

    after = await database.read(lambda connection: stored_cursor(connection, source))
    return Follower(service, source, entry_type, handle, after=after)
