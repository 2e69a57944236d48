"""The consuming side of a feed: every entry in order, whatever NATS drops or repeats."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from weakref import WeakSet

import grpc
import structlog
from google.protobuf.message import Message
from nats.aio.msg import Msg
from prometheus_client import Gauge

from cardroom_proto.internal.v1.feed_pb2 import FeedPage, ReadFeedRequest, ReadFeedResponse
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import BatchWindow
from cardroom_runtime.feeds.bus import Bus, feed_subject
from cardroom_runtime.rpc.client import not_answering, redial

if TYPE_CHECKING:  # SQLAlchemy is slow to load, and a gateway follows feeds without it
    import sqlalchemy as sa

    from cardroom_runtime.sql.database import Database

M = TypeVar("M", bound=Message)

POLL_S = 1.0
# An owner announces its head just as often, so while NATS is up that is given time to arrive.
ANNOUNCEMENT_LATE_S = 0.2
ANNOUNCED_BOUND = 256
# More than an owner can add between its return and a follower's next attempt.
LATE_START_ENTRIES = 10_000

_LAG_ENTRIES = Gauge(
    "cardroom_feed_lag_entries", "Entries of a feed that are known but not applied.", ["source"]
)
_LAG_SECONDS = Gauge(
    "cardroom_feed_lag_seconds",
    "How long a follower is overdue to reach its feed's end. It grows while the owner is down too.",
    ["source"],
)
_followers: "WeakSet[Follower[Any]]" = WeakSet()

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Batch(Generic[M]):
    """All of a feed's entries numbered above `after` and up to `through`."""

    after: int
    through: int
    entries: list[M]


class Process(Protocol):
    """What a follower needs of the service that it runs in."""

    bus: Bus

    def channel(self, service: str) -> grpc.aio.Channel: ...
    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...


class Follower(Generic[M]):
    """Hands each batch to `handle`, and again later if that raises `Refusal`.

    `handle` may return the number to go on from, if that is not the batch's end.
    With `after=None`, following starts where the feed now ends. If its owner can't say at once, it
    starts somewhat before the end, so `handle` must not mind old entries.
    Under load, announced entries gather into one batch for up to `window_s`.

    A feed has gone back if it ends before the cursor, or is in another epoch than `epoch`, which by
    default is the first that is seen. Following then goes on after the last entry that the feed has
    kept, or from the number that `start_over` gives for the present cursor and the new epoch.
    """

    def __init__(
        self,
        service: Process,
        source: str,
        entry_type: type[M],
        handle: Callable[[Batch[M]], Awaitable[int | None]],
        *,
        after: int | None,
        epoch: str | None = None,
        start_over: Callable[[int, str], Awaitable[int]] | None = None,
        window_s: float = 0,
    ) -> None:
        self.cursor = after
        self.caught_up = asyncio.Event()  # set once the feed's end has first been reached
        self._source = source
        self._bus = service.bus
        self._channel = service.channel(source)
        self._owner = FeedServiceStub(self._channel)
        self._epoch = epoch
        self._start_over = start_over
        self._entry_type = entry_type
        self._handle = handle
        self._announced: asyncio.Queue[FeedPage] = asyncio.Queue(ANNOUNCED_BOUND)
        self._window = BatchWindow(window_s)
        self._silence: asyncio.Timeout | None = None  # while it waits for an announcement
        self._head = 0
        self._is_late = False
        self._at_end_s = time.monotonic()
        service.spawn(service.bus.subscribe(feed_subject(source), self._receive))
        service.spawn(self._run())
        _followers.add(self)
        self._show_lag(source)

    @property
    def since_end_s(self) -> float:
        """How long ago it had applied all that the feed then held."""
        return time.monotonic() - self._at_end_s if self.caught_up.is_set() else math.inf

    @staticmethod
    def _show_lag(source: str) -> None:
        """That of the slowest, if a process follows one feed twice."""

        def each() -> "list[Follower[Any]]":
            return [follower for follower in list(_followers) if follower._source == source]

        _LAG_ENTRIES.labels(source).set_function(
            lambda: max([0, *(one._head - (one.cursor or 0) for one in each())])
        )
        _LAG_SECONDS.labels(source).set_function(
            lambda: max([0, *(-one._patience_left_s() for one in each())])
        )

    async def _receive(self, message: Msg) -> None:
        page = FeedPage.FromString(message.data)
        is_no_news = page.after == page.through == self.cursor and page.epoch == self._epoch
        if is_no_news and self._silence is not None and not self._silence.expired():
            self._at_end_s = time.monotonic()
            self._silence.reschedule(asyncio.get_running_loop().time() + self._patience_left_s())
            return
        with suppress(asyncio.QueueFull):
            self._announced.put_nowait(page)
            self._window.add(len(page.entries))

    async def _run(self) -> None:
        backoff = Backoff()
        while True:
            try:
                await self._catch_up()
                backoff.reset()
                await self._listen_until_gap()
            except Refusal as refusal:
                self._is_late = True
                log.debug("feed_stalled", source=self._source, reason=refusal.reason)
                await asyncio.sleep(backoff.delay_s())

    async def _catch_up(self) -> None:
        while True:
            response = await self._read()
            self._head = response.head
            if await self._follow_back(response):
                continue
            if self.cursor is None and self._is_late:
                self.cursor = max(response.head - LATE_START_ENTRIES, 0)
                continue
            await self._apply(response.page)
            if response.page.through >= response.head:
                self._at_end_s = time.monotonic()
                self.caught_up.set()
                return

    async def _read(self) -> ReadFeedResponse:
        response = await self._owner.ReadFeed(ReadFeedRequest(after=self.cursor))
        # In a rolling upgrade the owner may be of a release that gives no name.
        if response.source not in (self._source, ""):
            if redial(self._channel):  # restarted containers can swap addresses
                log.warning("wrong_feed", source=self._source, answered_by=response.source)
            raise not_answering()
        return response

    async def _follow_back(self, response: ReadFeedResponse) -> bool:
        """Returns whether the feed had gone back."""
        cursor, epoch = self.cursor, response.page.epoch
        is_same_epoch = self._epoch in (None, epoch)
        if cursor is None or (is_same_epoch and cursor <= response.head):
            self._epoch = epoch
            return False
        if self._start_over is not None:
            self.cursor = await self._start_over(cursor, epoch)
        else:
            self.cursor = min(cursor, response.head if is_same_epoch else response.epoch_after)
        self._epoch = epoch
        if self.cursor != cursor:
            log.warning("feed_went_back", source=self._source, was_at=cursor, now_at=self.cursor)
        return True

    async def _listen_until_gap(self) -> None:
        """Or until POLL_S passes without a page that follows on."""
        while (left_s := self._patience_left_s()) > 0:
            try:
                async with asyncio.timeout(left_s) as self._silence:
                    announced = [await self._announced.get()]
            except TimeoutError:
                return
            finally:
                self._silence = None
            await self._window.due()
            announced += [self._announced.get_nowait() for _ in range(self._announced.qsize())]
            joined = FeedPage(after=self.cursor or 0, through=self.cursor or 0)
            follows_on = False
            for page in announced:
                if page.epoch != self._epoch:
                    return
                self._head = max(self._head, page.through)
                known = joined.through - page.after
                is_whole = len(page.entries) == page.through - page.after
                if known == 0 or (is_whole and 0 < known < len(page.entries)):
                    follows_on = True
                    joined.entries.extend(page.entries[known:])
                    joined.through = page.through
                elif page.through > joined.through:
                    return
            await self._apply(joined)
            if follows_on:
                self._at_end_s = time.monotonic()

    def _patience_left_s(self) -> float:
        patience_s = POLL_S + (ANNOUNCEMENT_LATE_S if self._bus.is_connected else 0)
        return self._at_end_s + patience_s - time.monotonic()

    async def _apply(self, page: FeedPage) -> None:
        resume = None
        if page.through > page.after:
            entries = [self._entry_type.FromString(entry) for entry in page.entries]
            resume = await self._handle(Batch(page.after, page.through, entries))
        self.cursor = page.through if resume is None else resume


def stored_cursor(connection: "sa.Connection", source: str, *, lock: bool = False) -> int:
    """How far a feed has been applied. With `lock`, other replicas wait for this transaction."""
    query = "SELECT number FROM feed_cursors WHERE source = :source"
    if lock and connection.dialect.name == "postgresql":  # a SQLite writer has the whole file
        query += " FOR UPDATE"
    number: int | None = _execute(connection, query, source=source).scalar()
    if number is None and lock:
        first_row = "INSERT INTO feed_cursors (source, number) VALUES (:source, 0)"
        _execute(connection, f"{first_row} ON CONFLICT DO NOTHING", source=source)
        number = _execute(connection, query, source=source).scalar_one()
    return number or 0


def store_cursor(connection: "sa.Connection", source: str, number: int) -> None:
    """Call it in the transaction that has the entries' effects, after locking the cursor."""
    statement = "UPDATE feed_cursors SET number = :number WHERE source = :source"
    _execute(connection, statement, source=source, number=number)


def stored_epoch(connection: "sa.Connection", source: str) -> str:
    query = "SELECT epoch FROM feed_epochs WHERE source = :source"
    return _execute(connection, query, source=source).scalar() or ""


def store_epoch(connection: "sa.Connection", source: str, epoch: str) -> None:
    statement = (
        "INSERT INTO feed_epochs (source, epoch) VALUES (:source, :epoch)"
        " ON CONFLICT (source) DO UPDATE SET epoch = excluded.epoch"
    )
    _execute(connection, statement, source=source, epoch=epoch)


def _execute(connection: "sa.Connection", sql: str, **values: object) -> "sa.CursorResult[Any]":
    from sqlalchemy import text

    return connection.execute(text(sql), values)


async def follow_into(
    service: Process,
    database: "Database",
    source: str,
    entry_type: type[M],
    apply: Callable[["sa.Connection", list[M]], None],
    *,
    forget: Callable[["sa.Connection"], None],
    then: Callable[[list[M]], Awaitable[None]] | None = None,
    window_s: float = 0,
) -> Follower[M]:
    """Apply each entry to the database exactly once, however many replicas follow the feed.

    If the feed goes back, `forget` undoes all that was applied, and it is read from its start.
    `then` is awaited after each commit, on the replica that made it.
    """

    async def handle(batch: Batch[M]) -> int:
        def transaction(connection: "sa.Connection") -> int:
            """Returns the cursor as it was found."""
            cursor = stored_cursor(connection, source, lock=True)
            if cursor == batch.after:
                apply(connection, batch.entries)
                store_cursor(connection, source, batch.through)
            return cursor

        if (cursor := await database.write(transaction)) != batch.after:
            return cursor
        if then is not None:
            await then(batch.entries)
        return batch.through

    async def start_over(cursor: int, epoch: str) -> int:
        def transaction(connection: "sa.Connection") -> int:
            stored = stored_cursor(connection, source, lock=True)
            if stored != cursor and stored_epoch(connection, source) == epoch:
                return stored  # another replica has done it, or our database went back too
            forget(connection)
            store_cursor(connection, source, 0)
            store_epoch(connection, source, epoch)
            return 0

        return await database.write(transaction)

    after, epoch = await database.read(
        lambda connection: (stored_cursor(connection, source), stored_epoch(connection, source))
    )
    return Follower(
        service,
        source,
        entry_type,
        handle,
        after=after,
        epoch=epoch,
        start_over=start_over,
        window_s=window_s,
    )
