"""Group commit. Nothing leaves the host until all that it might reflect is on disk."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import sqlalchemy as sa
import structlog
from prometheus_client import Histogram

from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.table_host_pb2 import Delivery
from cardroom_proto.refusals import Refusal
from cardroom_runtime.database import Database
from cardroom_runtime.feed import Feed
from cardroom_table import leases, store
from cardroom_table.core.state import write_state
from cardroom_table.core.table import Table
from cardroom_table.link import Link
from cardroom_table.outbox import Outbox
from cardroom_table.shard import Shard

LONGEST_WINDOW_S = 0.020
WINDOW_PER_CHANGE_S = 0.002
QUIET_CHANGES = 2

COMMIT_SECONDS = Histogram("cardroom_table_commit_seconds", "Time to sync one group commit.")

log = structlog.get_logger()


@dataclass(slots=True)
class Pending:
    """One shard's share of a commit: what to store, and what may leave once it is stored."""

    writes: store.Writes = field(default_factory=store.Writes)
    saves: dict[str, Table] = field(default_factory=dict)
    changes: int = 0
    deliveries: list[tuple[Link, Delivery]] = field(default_factory=list)
    waiters: list[asyncio.Future[bool]] = field(default_factory=list)  # told if it was stored


class Committer:
    def __init__(
        self, database: Database, feed: Feed, outbox: Outbox, drop: Callable[[Shard], None]
    ) -> None:
        self._database = database
        self._feed = feed
        self._outbox = outbox
        self._drop = drop
        self._open: dict[Shard, Pending] = {}
        self._has_work = asyncio.Event()

    def pending(self, shard: Shard) -> Pending:
        if shard not in self._open:
            self._open[shard] = Pending()
            self._has_work.set()
        return self._open[shard]

    async def stored(self, shard: Shard) -> None:
        """Wait until the shard, as it now stands, is on disk."""
        waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.pending(shard).waiters.append(waiter)
        if not await waiter:
            raise Refusal("UNAVAILABLE", "The table could not be saved just now.")

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            started_s = time.monotonic()
            batch, self._open = self._open, {}
            changed = {s: pending for s, pending in batch.items() if pending.changes and s.held}
            if changed:
                await self._commit(changed)
            for shard, pending in batch.items():
                self._release(shard, pending)
            # The busier the last window, the longer the next; a quiet room waits for nothing.
            changes = sum(pending.changes for pending in changed.values())
            window_s = min(LONGEST_WINDOW_S, (changes - QUIET_CHANGES) * WINDOW_PER_CHANGE_S)
            if (left_s := started_s + window_s - time.monotonic()) > 0:
                await asyncio.sleep(left_s)

    async def _commit(self, changed: dict[Shard, Pending]) -> None:
        for shard, pending in changed.items():
            pending.writes.table_rows = [_row(shard, table) for table in pending.saves.values()]
        epochs = {shard.number: shard.epoch for shard in changed}

        def transaction(connection: sa.Connection) -> tuple[set[int], FeedPage]:
            lost = leases.lost_shards(connection, epochs)
            kept = [pending.writes for s, pending in changed.items() if s.number not in lost]
            return lost, store.write(connection, kept)

        lost = set(epochs)  # unless it is known to have been stored, the disk decides
        try:
            with COMMIT_SECONDS.time():
                lost, page = await self._database.write(transaction)
            self._feed.announce(page)
        except Refusal:
            log.warning("commit_unconfirmed", shards=len(lost))
        except Exception:
            log.exception("commit_failed", shards=len(lost))
        for shard in changed:
            if shard.number in lost:
                self._drop(shard)

    def _release(self, shard: Shard, pending: Pending) -> None:
        if shard.held:
            for link, delivery in pending.deliveries:
                link.send(delivery)
            for table_id, number, operation in pending.writes.ledger_asked:
                self._outbox.add(shard, table_id, number, operation)
        for waiter in pending.waiters:
            if not waiter.done():
                waiter.set_result(shard.held)


def _row(shard: Shard, table: Table) -> dict[str, object]:
    done = table.state.closed and not table.outbox
    return {
        "id": table.state.id,
        "live_shard": None if done else shard.number,
        "state": write_state(table.state),
    }
