"""Group commit. Nothing leaves the host until all that it might reflect is on disk."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import sqlalchemy as sa
import structlog
from msgspec import Struct

from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.refusals import Refusal
from cardroom_runtime.batcher import BatchWindow
from cardroom_runtime.feeds.feed import Feed
from cardroom_runtime.sql.database import Database
from cardroom_table.domain.effects import AppendMove, SaveHand, Write
from cardroom_table.host.link import Delivery
from cardroom_table.host.metrics import Metrics
from cardroom_table.host.shard import Shard
from cardroom_table.store import leases, tables

# A commit costs as much as ten moves in it. Commands come in batches already, and hurry the commit;
# in a full room, all else waits for the next of those.
WINDOW_S, HURRIED_WINDOW_S = 0.050, 0.010

log = structlog.get_logger()


class Source(Protocol):
    """A table, as the committer sees it."""

    shard: Shard

    @property
    def held(self) -> bool: ...
    def fail(self, *, asked: bool) -> None: ...


class _Step(Struct):
    source: Source
    writes: Sequence[Write]
    frames: Sequence[Delivery]
    asked: bool  # by a player


@dataclass(slots=True)
class _Batch:
    """What one commit stores, and what waits for it."""

    steps: list[_Step] = field(default_factory=list)
    sequels: list[Callable[[], None]] = field(default_factory=list)


class Committer:
    def __init__(
        self,
        database: Database,
        feed: Feed,
        metrics: Metrics,
        *,
        load: Callable[[], float],
        wall_ms: Callable[[], int],
        drop_shard: Callable[[Shard], None],
    ) -> None:
        self._database = database
        self._feed = feed
        self._metrics = metrics
        self._wall_ms = wall_ms
        self._drop_shard = drop_shard
        self._window = BatchWindow(WINDOW_S, shortest_s=HURRIED_WINDOW_S, load=load)
        self._open: _Batch | None = None
        self.is_storing = False

    def add(
        self, source: Source, writes: Sequence[Write], frames: Sequence[Delivery], *, asked: bool
    ) -> None:
        (self._open or self._begin()).steps.append(_Step(source, writes, frames, asked))

    def afterwards(self, sequel: Callable[[], None]) -> None:
        """Once all that has been added is stored, or its source is no longer held."""
        (self._open or self._begin()).sequels.append(sequel)

    async def flushed(self) -> None:
        done = asyncio.Event()
        self.afterwards(done.set)
        await done.wait()

    def hurry(self) -> None:
        """Players wait for what has been added."""
        if self._open is not None:  # or the next batch would leave before it had gathered
            self._window.hurry()

    def _begin(self) -> _Batch:
        self._open = _Batch()
        self._window.add()
        return self._open

    async def run(self) -> None:
        while True:
            await self._window.due()
            batch, self._open = self._open or _Batch(), None
            self.is_storing = True
            await self._commit([step for step in batch.steps if step.writes and step.source.held])
            self.is_storing = False
            for step in batch.steps:
                if step.source.held:
                    for frame in step.frames:
                        frame[0].link.send(frame)
            for sequel in batch.sequels:
                sequel()

    async def _commit(self, steps: list[_Step]) -> None:
        try:
            await self._write(steps)
        except Exception:
            # Something that one table wrote has failed the rest, which must not suffer again.
            log.exception("commit_failed")
            by_source: dict[Source, list[_Step]] = {}
            for step in steps:
                by_source.setdefault(step.source, []).append(step)
            for source, own in by_source.items():
                try:
                    await self._write(own if source.held else [])
                except Exception:
                    source.fail(asked=any(step.asked for step in own))

    async def _write(self, steps: Sequence[_Step]) -> None:
        if not steps:
            return
        shards = {step.source.shard for step in steps}
        epochs = {shard.number: shard.epoch for shard in shards}
        writes = [write for step in steps for write in step.writes]
        time_ms, started_s = self._wall_ms(), time.perf_counter()

        def transaction(connection: sa.Connection) -> FeedPage | None:
            if not leases.still_holds(connection, epochs):
                return None
            return tables.write(connection, writes, time_ms)

        try:
            page = await self._database.write(transaction)
        except Refusal:
            page = None
        if page is None:  # unless it is known to have been stored, the disk decides
            log.warning("commit_unconfirmed", shards=len(shards))
            for shard in shards:
                self._drop_shard(shard)
            return
        self._feed.announce(page)
        self._count(writes, time.perf_counter() - started_s)

    def _count(self, writes: Sequence[Write], seconds: float) -> None:
        metrics, moves = self._metrics, 0
        for write in writes:
            if isinstance(write, AppendMove):
                moves += 1
            elif isinstance(write, SaveHand):
                (metrics.hands_voided if write.result.voided else metrics.hands_played).inc()
        metrics.moves.inc(moves)
        metrics.commit_seconds.observe(seconds)
