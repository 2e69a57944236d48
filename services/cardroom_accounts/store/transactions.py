"""How calls reach the database, and how what they change reaches the feed."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import sqlalchemy as sa

from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feeds.feed import Feed, append, feed_head
from cardroom_runtime.sql.database import Database

T = TypeVar("T")

SendNews = Callable[[Sequence[str], ServerFrame], None]


class CountedRefusal(Refusal):
    """Unlike any other, it keeps what was written before it: a wrong guess must cost a try."""


@dataclass(frozen=True, slots=True)
class Change:
    """A transaction that writes, and the facts that commit with it, by subject."""

    sql: sa.Connection
    now_ms: int
    facts: dict[str, AccountEvent] = field(default_factory=dict)
    # Frames for these players' streams, which are sent after the commit.
    news: list[tuple[Sequence[str], ServerFrame]] = field(default_factory=list)


class Store:
    def __init__(self, database: Database, feed: Feed, send_news: SendNews) -> None:
        self._database = database
        self._feed = feed
        self._send_news = send_news

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._database.read(work)

    async def poll(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._database.poll(work)

    async def change(self, work: Callable[[Change], T]) -> T:
        # A caller that hangs up must not delay the news of a revoked session.
        result = await asyncio.shield(self._commit_and_announce(work))
        if isinstance(result, Refusal):
            raise result
        return result

    async def _commit_and_announce(self, work: Callable[[Change], T]) -> T | Refusal:
        """A refusal is returned: if it were raised after a hang-up, asyncio would log an error."""

        def transaction(sql: sa.Connection) -> tuple[T | CountedRefusal, Change, FeedPage]:
            # Replicas take turns on this one lock, so what `work` reads stays true until it
            # commits, and no two can deadlock. Accounts change rarely; sign-ins only read.
            feed_head(sql, lock=True)
            change = Change(sql, now_ms())
            result: T | CountedRefusal
            try:
                result = work(change)
            except CountedRefusal as refusal:
                result = refusal
            return result, change, append(sql, list(change.facts.items()))

        try:
            result, change, page = await self._database.write(transaction)
        except Refusal as refusal:
            return refusal
        self._feed.announce(page)
        for player_ids, frame in change.news:
            self._send_news(player_ids, frame)
        return result
