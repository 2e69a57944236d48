"""The publishing side of a service's facts: numbered in its database, then announced on NATS."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

import sqlalchemy as sa
from google.protobuf.message import Message

from cardroom_proto.internal.v1.feed_pb2 import FeedPage, ReadFeedRequest, ReadFeedResponse
from cardroom_proto.refusals import Refusal
from cardroom_runtime.batcher import BatchWindow
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.feeds.bus import Bus, feed_subject
from cardroom_runtime.sql.bulk import Statement, delete_rows, write_rows
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.identity import Identity

PAGE_ENTRIES = 1_000
ANNOUNCE_HEAD_EVERY_S = 1.0  # see `follower.POLL_S`

_head = sa.table("feed_head", sa.column("head", sa.BigInteger))
_feed = sa.Table(
    "feed",
    sa.MetaData(),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("subject", sa.Text),
    sa.Column("entry", sa.LargeBinary),
)
_HEAD = Statement(sa.select(_head.c.head))
_LOCK_HEAD = Statement(sa.select(_head.c.head).with_for_update())
_ADVANCE = Statement(
    _head.update().values(head=_head.c.head + sa.bindparam("count")).returning(_head.c.head)
)


def feed_head(connection: sa.Connection, *, lock: bool = False) -> int:
    """The last number. With `lock`, other writers of this feed wait for this transaction."""
    head: int = (_LOCK_HEAD if lock else _HEAD).one(connection)[0]
    return head


def append(connection: sa.Connection, entries: Sequence[tuple[str | None, Message]]) -> FeedPage:
    """Number (subject, entry) pairs in commit order, without gaps.

    An entry replaces any earlier one with its subject, so that a feed of states stays as small as
    the set of things that it describes. One whose subject is None is kept for good.
    """
    if not entries:
        return FeedPage()
    through: int = _ADVANCE.one(connection, count=len(entries))[0]
    after = through - len(entries)
    latest = {subject: index for index, (subject, _) in enumerate(entries) if subject is not None}
    kept = [
        (after + 1 + index, subject, entry.SerializeToString(deterministic=True))
        for index, (subject, entry) in enumerate(entries)
        if subject is None or latest[subject] == index
    ]
    delete_rows(connection, _feed.c.subject, list(latest))
    write_rows(connection, _feed, kept)
    return FeedPage(after=after, through=through, entries=[data for _, _, data in kept])


def forget(connection: sa.Connection, subjects: Sequence[str]) -> None:
    """Drop the entries about things that ended so long ago that every follower has heard."""
    delete_rows(connection, _feed.c.subject, subjects)


def read_page(connection: sa.Connection, after: int | None) -> ReadFeedResponse:
    head = feed_head(connection)
    if after is None or after >= head:
        place = head if after is None else after
        return ReadFeedResponse(page=FeedPage(after=place, through=place), head=head)
    rows = connection.execute(
        sa.select(_feed.c.number, _feed.c.entry)
        .where(_feed.c.number > after)
        .order_by(_feed.c.number)
        .limit(PAGE_ENTRIES)
    ).all()
    through = rows[-1].number if len(rows) == PAGE_ENTRIES else head
    page = FeedPage(after=after, through=through, entries=[row.entry for row in rows])
    return ReadFeedResponse(page=page, head=head)


ReadPage = Callable[[sa.Connection, int | None], ReadFeedResponse]


class Feed:
    """Announces committed pages, and serves `FeedService` to consumers that missed one."""

    def __init__(self, identity: Identity, database: Database, bus: Bus, window_s: float) -> None:
        self.read_page: ReadPage = read_page  # a service that archives entries puts its own here
        self._identity = identity
        self._subject = feed_subject(identity.service)
        self._database = database
        self._bus = bus
        self._window = BatchWindow(window_s)  # each announcement wakes every follower
        self._held = FeedPage()

    def announce(self, page: FeedPage) -> None:
        """Call it after the commit that `append` was part of."""
        if page.through <= page.after:
            return
        held = self._held
        if page.after != held.through or len(held.entries) + len(page.entries) > PAGE_ENTRIES:
            self._publish_held()
            held = self._held = FeedPage(after=page.after)
        held.through = page.through
        held.entries.extend(page.entries)
        self._window.add(len(page.entries))

    async def keep_announcing(self) -> None:
        while True:
            await self._window.due()
            self._publish_held()

    def _publish_held(self) -> None:
        held = self._held
        if held.through > held.after:
            self._publish(held)
            self._held = FeedPage(after=held.through, through=held.through)

    def _publish(self, page: FeedPage) -> None:
        page.epoch = self._identity.epoch
        self._bus.publish(self._subject, page.SerializeToString())

    async def keep_announcing_head(self) -> None:
        """An empty page tells all followers at once whether they have missed anything.

        The head is the database's, since another replica may have died before it could announce.
        """
        while True:
            await asyncio.sleep(until_beat_s(ANNOUNCE_HEAD_EVERY_S))
            with suppress(Refusal):
                head = await self._database.poll(feed_head)
                self._publish_held()
                self._publish(FeedPage(after=head, through=head))

    async def read_feed(self, request: ReadFeedRequest, _caller: object) -> ReadFeedResponse:
        after = request.after if request.HasField("after") else None
        response = await self._database.read(lambda sql: self.read_page(sql, after))
        response.source = self._identity.service
        response.page.epoch, response.epoch_after = self._identity.epoch, self._identity.epoch_after
        return response
