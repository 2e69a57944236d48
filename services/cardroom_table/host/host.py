"""The tables in this process's memory, by the shards that it holds."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import structlog

from cardroom_games.interface import Game
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.tables.ids import game_of, no_such_table, shard_of
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.feeds.feed import Feed
from cardroom_runtime.sql.database import Database
from cardroom_table.domain import stored
from cardroom_table.domain.effects import Entropy
from cardroom_table.domain.inputs import Load
from cardroom_table.domain.table import Phase
from cardroom_table.host import faults
from cardroom_table.host.bot_runner import BotRunner
from cardroom_table.host.committer import Committer
from cardroom_table.host.live_table import Facilities, LiveTable
from cardroom_table.host.metrics import Metrics
from cardroom_table.host.outbox import Outbox
from cardroom_table.host.shard import Shard
from cardroom_table.host.steady_clock import SteadyClock
from cardroom_table.host.uptime import Uptime
from cardroom_table.settings import TableSettings
from cardroom_table.store.leases import Hosting
from cardroom_table.store.tables import StoredTable, find_table, load_table

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceAsyncStub

# With this many tables, or calls that wait for chairs, batches wait as long as they may.
BUSY_TABLES, BUSY_SEATINGS = 300, 20
TABLES_A_SLICE = 20
# Longer than any call's deadline, so that a call never sees a table vanish while it looks for it.
CLOSED_LINGER_S = 30

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Environment:
    """All that a host has of the world outside it, so that a simulation can stand in for that."""

    address: str
    database: Database
    feed: Feed
    ledger: "LedgerServiceAsyncStub"
    clock: SteadyClock
    entropy: Entropy
    mask_words: Callable[[str], str]
    spawn: Callable[[Coroutine[Any, Any, None]], object]


class Host:
    def __init__(self, settings: TableSettings, game: Game, environment: Environment) -> None:
        self.game = game
        self.settings = settings
        self.address = environment.address
        self.clock = environment.clock
        self.spawn = environment.spawn
        self.metrics = Metrics(game.name)
        self.uptime = Uptime(self.clock, is_retired=game.name not in settings.games)
        self.hosting = Hosting()
        self.shards: dict[int, Shard] = {}
        self.newly_loaded: set[str] = set()  # the players at tables that have been loaded
        self.has_loaded = asyncio.Event()
        self.outbox = Outbox(environment.ledger, self._load)
        self.bot_runner = BotRunner(game.name, environment.entropy, settings.bot_workers)
        self.committer = Committer(
            environment.database,
            environment.feed,
            self.metrics,
            load=self._load,
            wall_ms=self.clock.wall_ms,
            drop_shard=self.drop,
        )
        self._database = environment.database
        self._tables: dict[str, LiveTable] = {}
        self._seatings = 0
        self._faults = faults.Faults()
        self._facilities = Facilities(
            self.committer,
            self.outbox,
            self.bot_runner,
            self.uptime,
            self.metrics,
            environment.entropy,
            environment.mask_words,
            self._table_failed,
        )
        for work in (self.committer.run, self.outbox.run, self.bot_runner.run):
            self.spawn(work())
        self.spawn(self._spread_conditions())
        self.spawn(self._forget_closed())

    def tables(self) -> list[LiveTable]:
        return list(self._tables.values())

    def table_count(self) -> int:
        return len(self._tables)

    def open_table_count(self) -> int:
        return sum(live.table.phase is not Phase.CLOSED for live in self.tables())

    def _load(self) -> float:
        return max(len(self._tables) / BUSY_TABLES, (self._seatings - 1) / BUSY_SEATINGS)

    @contextmanager
    def seating(self) -> Iterator[None]:
        """Counts a call as load, since a rush may come to a host that has few tables yet."""
        self._seatings += 1
        try:
            yield
        finally:
            self._seatings -= 1

    def shard_for(self, table_id: str) -> Shard:
        if game_of(table_id) != self.game.name:
            raise no_such_table()
        shard = self.shards.get(shard_of(table_id))
        if shard is None or not shard.loaded or self.uptime.stalled:
            raise self._not_served(table_id)
        return shard

    def _not_served(self, table_id: str) -> Refusal:
        owner = self.hosting.owners.get(shard_of(table_id), "")
        if self.hosting.hosts == [owner] == [self.address]:
            owner = ""  # a lone host need not be reachable but through its front door
        return Refusal(Reason.UNAVAILABLE, "This host does not serve that table now.", owner=owner)

    def find(self, table_id: str) -> LiveTable | None:
        """A table in memory. Raises UNAVAILABLE if it isn't this host's, or is being reloaded."""
        live = self._tables.get(table_id)
        if live is None:
            self.shard_for(table_id)
        elif not (live.held and live.shard.loaded) or self.uptime.stalled:
            raise self._not_served(table_id)
        return live

    def peek(self, table_id: str) -> LiveTable | None:
        """As `find`, but for bookkeeping, which goes on through a stall and is never refused."""
        live = self._tables.get(table_id)
        return live if live is not None and live.held else None

    async def fetch(self, table_id: str) -> LiveTable | None:
        """As `find`, but also for a table that closed long ago."""
        if (live := self.find(table_id)) is not None:
            return live
        shard = self.shard_for(table_id)
        state = await self._database.read(partial(find_table, table_id=table_id))
        if self.shard_for(table_id) is not shard:
            raise Refusal(Reason.UNAVAILABLE, "The table is being reloaded.")
        if (live := self.find(table_id)) is not None or state is None:
            return live
        if not state.closed:
            raise Refusal(Reason.INTERNAL, "The table is stored, but could not be loaded.")
        live = self.build(StoredTable(state), shard)
        live.notify(Load([]))
        return live

    def build(self, found: StoredTable, shard: Shard) -> LiveTable:
        conditions = self.uptime.conditions()
        table = stored.table_of(
            found.state, self.game, self.settings, conditions, found.unanswered, found.last_result
        )
        return LiveTable(table, shard, self._facilities)

    def keep(self, live: LiveTable) -> None:
        self._tables[live.table.id] = live
        live.shard.table_ids.add(live.table.id)

    def _forget(self, shard: Shard, table_id: str) -> None:
        self._tables.pop(table_id, None)
        shard.table_ids.discard(table_id)

    def note_hosting(self, hosting: Hosting, asked_ms: int) -> None:
        self.hosting = hosting
        self.uptime.leases_renewed(asked_ms)
        self.uptime.set_maintenance(hosting.maintenance_notice)

    async def load_shard(self, shard: Shard, found_tables: Sequence[StoredTable]) -> None:
        for count, found in enumerate(found_tables):
            if count % TABLES_A_SLICE == 0:
                await asyncio.sleep(0)
            if not shard.held:
                return
            self._load_table(shard, found)
        shard.loaded = True

    def _load_table(self, shard: Shard, found: StoredTable) -> None:
        state = found.state
        failed_hands = self._faults.hands_of(state.id, self.clock.now_ms())
        if len(failed_hands) >= faults.FAULTS_TO_SET_ASIDE:
            log.error("table_set_aside", table_id=state.id)
            self.metrics.tables_set_aside.inc()
            self.spawn(self._reload(shard, state.id, after_ms=faults.REMEMBERED_MS))
            return
        live = self.build(found, shard)
        self.keep(live)
        void_hand = state.hand is not None and (
            (state.hand.abandoned and not state.hand.resumable) or state.hand.id in failed_hands
        )
        live.notify(Load(found.journal, void_hand, len(failed_hands) >= faults.FAULTS_TO_CLOSE))
        self.newly_loaded.update(live.table.named_players())
        self.has_loaded.set()

    def drop(self, shard: Shard, successor: str = "") -> None:
        """Forget a shard whose memory may differ from the disk. Its next owner reads the disk."""
        if not shard.held:
            return
        shard.held = False
        del self.shards[shard.number]
        if successor:
            self.hosting.owners[shard.number] = successor
        for table_id in shard.table_ids:
            self._tables.pop(table_id).abandon(successor)
        (self.metrics.shards_handed_over if successor else self.metrics.shards_dropped).inc()

    def _table_failed(self, live: LiveTable, asked: bool) -> None:
        if not live.held:
            return
        table = live.table
        live.abandon()
        self.metrics.tables_failed.inc()
        if self._tables.get(table.id) is not live:
            return
        if not asked:
            # The disk has the hand as it was before the step, which may have ended it.
            hand_id = table.results.last_hand_id if table.hand is None else table.hand.id
            self._faults.add(table.id, hand_id, self.clock.now_ms())
        self.spawn(self._reload(live.shard, table.id))

    async def _reload(self, shard: Shard, table_id: str, after_ms: int = 0) -> None:
        await asyncio.sleep(after_ms / 1000)
        await self.committer.flushed()  # a commit that is under way may be storing this table
        backoff = Backoff()
        while shard.held:
            try:
                found = await self._database.read(partial(load_table, table_id=table_id))
            except Refusal:
                await asyncio.sleep(backoff.delay_s())
                continue
            if shard.held:
                self._forget(shard, table_id)
                if found is not None:
                    self._load_table(shard, found)
            return

    async def _spread_conditions(self) -> None:
        """A table also looks for itself before each step, so nothing waits for its slice."""
        while True:
            await self.uptime.changed.wait()
            self.uptime.changed.clear()
            for count, live in enumerate(self.tables()):
                live.notice_conditions()
                if count % TABLES_A_SLICE == 0:
                    await asyncio.sleep(0.001)

    async def _forget_closed(self) -> None:
        """Let go of tables that have been closed, and owed nothing, for a whole round."""
        done: list[LiveTable] = []
        while True:
            await asyncio.sleep(CLOSED_LINGER_S)
            for live in done:
                if live.held:
                    self._forget(live.shard, live.table.id)
            done = [live for live in self.tables() if live.table.is_done]
