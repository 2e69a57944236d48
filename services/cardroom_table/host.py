"""The shards that this process holds, and the tables in them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import structlog
from prometheus_client import Counter, Gauge

from cardroom_games.interface import Game
from cardroom_proto.internal.v1.ledger_pb2 import Outcome
from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import now_ms
from cardroom_runtime.database import Database
from cardroom_runtime.service import Service
from cardroom_runtime.table_ids import game_of, no_such_table, shard_of
from cardroom_table import leases, store
from cardroom_table.committer import Committer
from cardroom_table.core import flow, outcomes, presence
from cardroom_table.core.state import TableState
from cardroom_table.core.table import Table
from cardroom_table.live_table import Facilities, LiveTable
from cardroom_table.outbox import Outbox
from cardroom_table.settings import TableSettings
from cardroom_table.shard import Shard
from cardroom_table.thinker import Thinker
from cardroom_table.uptime import STALL_S, Uptime

RENEW_EVERY_S = 0.5
TABLES_A_SLICE = 20
MAX_FAULTS = 3
# Longer than any call's deadline, so that a call never sees a table vanish while it looks for it.
CLOSED_LINGER_S = 30

TABLES = Gauge("cardroom_table_tables", "Tables in this host's memory.")
SHARDS_HELD = Gauge("cardroom_table_shards", "Shards that this host holds.")
SHARDS_DROPPED = Counter("cardroom_table_shards_dropped", "Shards lost, or dropped to be reloaded.")

log = structlog.get_logger()


class Host:
    def __init__(
        self, service: Service, settings: TableSettings, game: Game, database: Database
    ) -> None:
        self.game = game
        self.settings = settings
        self.address = settings.table_host_address or settings.local_address(service.grpc_port)
        self.uptime = Uptime()
        self.outbox = Outbox(service.channel("ledger"), self._ledger_answered)
        self.thinker = Thinker()
        self.loaded = asyncio.Event()  # set whenever stored tables have been taken up
        self._database = database
        self._shards: dict[int, Shard] = {}
        self._tables: dict[Shard, dict[str, LiveTable]] = {}
        self._owners: dict[int, str] = {}
        self._failed_hands: set[str] = set()
        self._faults: dict[str, int] = {}  # by table
        committer = Committer(database, service.open_feed(database), self.outbox, self._drop)
        self._facilities = Facilities(committer, self.thinker, self.uptime, self._fault)
        for work in (committer.run(), self.outbox.run(), self.thinker.run()):
            service.spawn(work)
        TABLES.set_function(self.table_count)
        SHARDS_HELD.set_function(lambda: len(self._shards))

    def tables(self) -> Iterator[LiveTable]:
        return iter([live for tables in self._tables.values() for live in tables.values()])

    def table_count(self) -> int:
        return sum(map(len, list(self._tables.values())))

    def shard_for(self, table_id: str) -> Shard:
        if game_of(table_id) != self.game.name:
            raise no_such_table()
        number = shard_of(table_id)
        if number not in self._shards or self.uptime.stalled:
            owner = self._owners.get(number, "")
            raise Refusal("UNAVAILABLE", "This host does not serve that table now.", owner=owner)
        return self._shards[number]

    def find(self, table_id: str) -> LiveTable | None:
        """A table in memory. Raises UNAVAILABLE if its shard isn't this host's."""
        return self._tables[self.shard_for(table_id)].get(table_id)

    def held(self, table_id: str) -> LiveTable | None:
        """As `find`, but for bookkeeping, which goes on through a stall and is never refused."""
        shard = self._shards.get(shard_of(table_id))
        return None if shard is None else self._tables[shard].get(table_id)

    async def fetch(self, table_id: str) -> LiveTable | None:
        """As `find`, but also for a table that closed long ago."""
        if (live := self.find(table_id)) is not None:
            return live
        shard = self.shard_for(table_id)
        state = await self._database.read(partial(store.find_table, table_id=table_id))
        if self.shard_for(table_id) is not shard:
            raise Refusal("UNAVAILABLE", "The table is being reloaded.")
        if (live := self.find(table_id)) is not None or state is None:
            return live
        if not state.closed:
            raise Refusal("INTERNAL", "The table is stored, but could not be loaded.")
        return self.build(state)

    def build(self, state: TableState) -> LiveTable:
        table = Table(state, self.game, self.settings, now_ms())
        return LiveTable(table, self.shard_for(state.id), self._facilities)

    def keep(self, live: LiveTable) -> None:
        self._tables[live.shard][live.table.state.id] = live

    async def keep_leases(self) -> None:
        while True:
            await asyncio.sleep(RENEW_EVERY_S)
            await self.renew()

    async def renew(self) -> None:
        started_s = time.monotonic()
        held = dict(self._shards)
        epochs = {number: shard.epoch for number, shard in held.items()}
        with suppress(Refusal):  # the database has logged why, and the next round tries again
            renewal = await self._database.write(
                partial(leases.renew, owner=self.address, held=epochs)
            )
            self.uptime.leases_renewed(started_s)
            self._owners = renewal.others
            for number in renewal.lost:
                self._drop(held[number])
            await self._take_up(renewal.taken, until_s=started_s + STALL_S / 2)

    async def give_up_leases(self) -> None:
        with suppress(Refusal):
            await self._database.write(partial(leases.give_up, owner=self.address))

    async def _take_up(self, epochs: dict[int, int], until_s: float) -> None:
        for number, epoch in epochs.items():
            stored_tables = await self._database.read(partial(store.load_shard, shard=number))
            shard = self._shards[number] = Shard(number, epoch)
            self._tables[shard] = {}
            for stored in stored_tables:
                self._resume(shard, stored)
            self.loaded.set()
            if time.monotonic() > until_s:
                return  # time to renew; the rest are in our name, and the next round takes them

    def _resume(self, shard: Shard, stored: store.StoredTable) -> None:
        state = stored.state
        if not shard.held:
            return
        if self._faults.get(state.id, 0) >= MAX_FAULTS:
            log.error("table_set_aside", table_id=state.id)  # so that the rest of its shard plays
            return
        table = Table(state, self.game, self.settings, now_ms())
        table.outbox, table.last_result = stored.outbox, stored.last_result
        live = LiveTable(table, shard, self._facilities)
        self.keep(live)
        for number, operation in stored.outbox.items():
            self.outbox.add(shard, state.id, number, operation)
        give_up = state.hand is not None and state.hand.id in self._failed_hands
        live.happen(lambda table: flow.resume(table, stored.journal, give_up=give_up))
        if self.uptime.reachable:
            live.happen(presence.outage_ended)

    def _drop(self, shard: Shard) -> None:
        """Forget a shard whose memory may differ from the disk. Its next owner reads the disk."""
        if shard.held:
            shard.held = False
            del self._shards[shard.number]
            for live in self._tables.pop(shard).values():
                live.abandon()
            SHARDS_DROPPED.inc()

    def _fault(self, live: LiveTable, asked: bool) -> None:
        # A fault that no player caused would come back after every reload.
        if not asked:
            state = live.table.state
            self._faults[state.id] = self._faults.get(state.id, 0) + 1
            if state.hand is not None:
                self._failed_hands.add(state.hand.id)
        self._drop(live.shard)

    def _ledger_answered(self, shard: Shard, table_id: str, number: int, outcome: Outcome) -> None:
        if not shard.held or (live := self._tables[shard].get(table_id)) is None:
            return
        live.happen(lambda table: outcomes.ledger_answered(table, number, outcome))

    async def spread_outages(self) -> None:
        """A table also looks for itself before each change, so nothing waits for its slice."""
        while True:
            await self.uptime.changed.wait()
            self.uptime.changed.clear()
            for count, live in enumerate(self.tables()):
                live.notice_outages()
                if count % TABLES_A_SLICE == 0:
                    await asyncio.sleep(0.001)

    async def sweep_closed(self) -> None:
        """Let go of tables that have been closed, and owed nothing, for a whole round."""
        done: list[LiveTable] = []
        while True:
            await asyncio.sleep(CLOSED_LINGER_S)
            for live in done:
                self._tables.get(live.shard, {}).pop(live.table.state.id, None)
            done = [t for t in self.tables() if t.table.state.closed and not t.table.outbox]
