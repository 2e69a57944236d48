"""The publishing side of a service's facts: numbered in its database, then announced on NATS."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa
from google.protobuf.message import Message

from cardroom_proto.internal.v1.feed_pb2 import FeedPage, ReadFeedRequest, ReadFeedResponse
from cardroom_proto.refusals import Refusal
from cardroom_runtime.bulk import delete_rows, write_rows
from cardroom_runtime.bus import Bus, feed_subject
from cardroom_runtime.callers import Caller
from cardroom_runtime.database import Database

PAGE_ENTRIES = 1_000
# Sooner than a follower takes silence as a reason to ask.
ANNOUNCE_HEAD_EVERY_S = 0.75

_head = sa.table("feed_head", sa.column("head", sa.BigInteger))
_feed = sa.Table(
    "feed",
    sa.MetaData(),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("subject", sa.Text),
    sa.Column("entry", sa.LargeBinary),
)
_ADVANCE = _head.update().values(head=_head.c.head + sa.bindparam("count")).returning(_head.c.head)


def feed_head(connection: sa.Connection, *, lock: bool = False) -> int:
    """The last number. With `lock`, other writers of this feed wait for this transaction."""
    query = sa.select(_head.c.head)
    head: int = connection.execute(query.with_for_update() if lock else query).scalar_one()
    return head


def append(connection: sa.Connection, entries: Sequence[tuple[str | None, Message]]) -> FeedPage:
    """Number (subject, entry) pairs in commit order, without gaps.

    An entry replaces any earlier one with its subject, so that a feed of states stays as small as
    the set of things that it describes. One whose subject is None is kept for good.
    """
    if not entries:
        return FeedPage()
    through: int = connection.execute(_ADVANCE, {"count": len(entries)}).scalar_one()
    after = through - len(entries)
    latest = {subject: index for index, (subject, _) in enumerate(entries) if subject is not None}
    kept = [
        (after + 1 + index, subject, entry.SerializeToString())
        for index, (subject, entry) in enumerate(entries)
        if subject is None or latest[subject] == index
    ]
    delete_rows(connection, _feed.c.subject, list(latest))
    write_rows(connection, _feed, kept)
    return FeedPage(after=after, through=through, entries=[data for _, _, data in kept])


def forget(connection: sa.Connection, subjects: Sequence[str]) -> None:
    """Drop the entries about things that ended so long ago that every follower has heard."""
    if subjects:
        connection.execute(_feed.delete().where(_feed.c.subject.in_(subjects)))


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


class Feed:
    """Announces committed pages, and serves `FeedService` to consumers that missed one."""

    def __init__(self, service: str, database: Database, bus: Bus) -> None:
        self._subject = feed_subject(service)
        self._database = database
        self._bus = bus

    def announce(self, page: FeedPage) -> None:
        """Call it after the commit that `append` was part of."""
        if page.through > page.after:
            self._bus.publish(self._subject, page.SerializeToString())

    async def keep_announcing_head(self) -> None:
        """An empty page tells all followers at once whether they have missed anything.

        The head is read afresh, since another replica may have died before it could announce.
        """
        while True:
            await asyncio.sleep(ANNOUNCE_HEAD_EVERY_S)
            with suppress(Refusal):
                head = await self._database.read(feed_head)
                page = FeedPage(after=head, through=head)
                self._bus.publish(self._subject, page.SerializeToString())

    async def read_feed(self, request: ReadFeedRequest, _caller: Caller) -> ReadFeedResponse:
        after = request.after if request.HasField("after") else None
        return await self._database.read(lambda connection: read_page(connection, after))
