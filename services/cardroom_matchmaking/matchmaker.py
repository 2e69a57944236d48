"""The matchmaker's background work: cycles of matching, and clearing out what is old."""

import asyncio
import time
from contextlib import suppress

import structlog

from cardroom_matchmaking import metrics
from cardroom_matchmaking.clients.blocks import Blocks
from cardroom_matchmaking.clients.seater import Seater
from cardroom_matchmaking.domain import clock_steps, selection
from cardroom_matchmaking.domain.grouping import Group
from cardroom_matchmaking.domain.queues import Queue
from cardroom_matchmaking.domain.seating import Seating
from cardroom_matchmaking.store import cycles, parties, running_tables, tickets
from cardroom_matchmaking.store.transactions import Store, Transaction
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_runtime.batcher import BatchWindow
from cardroom_runtime.beat import until_beat_s

BUSY_TICK_S = 0.3
IDLE_TICK_S = 1.0  # another replica may have taken a ticket and died
WINDOW_S = 0.2
BUSY_TICKETS = 10
BREAK_S = 3.0  # longer than any wait between cycles
LONGEST_SWEEP_S = 60.0

log = structlog.get_logger()


class Matchmaker:
    def __init__(self, service: Service, store: Store, hosts: TableHosts) -> None:
        self._service = service
        self._store = store
        self._waiting = 0
        self._is_empty = False  # the last cycle ended well, and found nothing
        self._window = BatchWindow(WINDOW_S, load=lambda: max(self._waiting, 1) / BUSY_TICKETS)
        self._blocks = Blocks(service.channel("accounts"), store.settings.ticket_blocks_per_player)
        self.seater = Seater(service, store, hosts, on_done=self.wake)
        self._last_cycle_s = self._awake_since_s = time.monotonic()
        self._last_reading: tuple[clock_steps.Reading, dict[str, int]] | None = None
        for game in store.settings.games:
            metrics.WAIT_SECONDS.labels(game)  # alerts must see that nobody has been matched

    def wake(self) -> None:
        """Start a cycle soon, as something has changed."""
        self._window.add()

    def seat(self, seating: Seating) -> None:
        self._service.spawn(self.seater.seat(seating))

    async def match_forever(self) -> None:
        while True:
            started_s = time.monotonic()
            self._waiting, self._is_empty = 0, False
            try:
                self._waiting = await self._cycle()
                self._is_empty = not self._waiting
            except Refusal:
                pass  # the database is down, and has said so in the log
            except Exception:  # tickets are on disk, so a restart would only meet it again
                log.exception("cycle_failed")
            took_s = time.monotonic() - started_s
            metrics.CYCLE_SECONDS.observe(took_s)
            # However long the queues, calls get at least half of the time.
            await asyncio.sleep(min(took_s, IDLE_TICK_S))
            if self._waiting:
                await self._is_woken_within(BUSY_TICK_S)
            else:
                await self._rest()

    async def _rest(self) -> None:
        """Until a cycle may have something to do."""
        with suppress(Refusal):
            while not await self._is_woken_within(until_beat_s(IDLE_TICK_S)):
                if not self._is_empty or await self._store.poll(cycles.is_anything_waiting):
                    return
                self._awake_ms()  # which notices a break
                self._last_cycle_s = time.monotonic()

    async def _is_woken_within(self, wait_s: float) -> bool:
        with suppress(TimeoutError):  # not `wait_for`, which can swallow a cancellation
            async with asyncio.timeout(wait_s):
                await self._window.due()
                return True
        return False

    async def _cycle(self) -> int:
        """Returns how many tickets and seatings were waiting."""
        settings = self._store.settings
        awake_ms = self._awake_ms()
        asked_s = time.monotonic()
        snapshot = await self._store.read(lambda transaction: cycles.read(transaction, awake_ms))
        self._last_cycle_s = time.monotonic()
        reading = clock_steps.Reading(snapshot.now_ms, asked_s, self._last_cycle_s)
        if await self._follow_clock_step(reading, snapshot):
            return snapshot.queued.total()
        for game in settings.games:
            metrics.WAITING.labels(game).set(snapshot.queued[game])
            metrics.UNDER_WAY.labels(game).set(snapshot.seatings[game])
        groups = await self._decide(snapshot)
        if groups or snapshot.any_due or snapshot.any_lapsed or snapshot.no_longer_offered:
            attempts = await self._store.write(
                lambda transaction: cycles.record(transaction, snapshot, groups, awake_ms)
            )
            for seating in attempts:
                self.seat(seating)
        return snapshot.queued.total() + snapshot.seatings.total()

    async def _follow_clock_step(
        self, reading: clock_steps.Reading, snapshot: selection.Snapshot
    ) -> bool:
        """True if the database's clock has been set, which makes the snapshot wrong."""
        earlier, created_at_ms = self._last_reading or (reading, {})
        if step_ms := clock_steps.step_ms(earlier, reading):
            await self._store.write(lambda t: cycles.follow_clock_step(t, step_ms, created_at_ms))
        self._last_reading = reading, {} if step_ms else snapshot.created_at_ms
        return bool(step_ms)

    async def _decide(self, snapshot: selection.Snapshot) -> list[tuple[Queue, Group]]:
        """Blocks are looked up last, so that one made while a ticket waits counts too."""
        settings, blocks = self._store.settings, self._blocks
        blocks.forget_all_but(
            {c.player_id for queue in snapshot.candidates.values() for c in queue}
        )
        known = blocks.kept_apart()
        await self._keep_apart(snapshot, known)
        groups = selection.decide(snapshot, settings)
        checked = await blocks.check([c.player_id for _, each in groups for c in each.candidates])
        if (latest := blocks.kept_apart()) != known:
            await self._keep_apart(snapshot, latest)
            groups = selection.decide(snapshot, settings)
        return [pair for pair in groups if all(c.player_id in checked for c in pair[1].candidates)]

    async def _keep_apart(
        self, snapshot: selection.Snapshot, apart: dict[str, frozenset[str]]
    ) -> None:
        tables_of: dict[str, set[str]] = {}
        if others := {other for each in apart.values() for other in each}:
            tables_of = await self._store.read(lambda t: running_tables.whereabouts(t, others))
        avoided = {
            player_id: each.union(*(tables_of.get(other, ()) for other in each))
            for player_id, each in apart.items()
        }
        self.seater.turned_away.add_to(avoided, time.monotonic())
        selection.keep_apart(snapshot, avoided)

    def _awake_ms(self) -> int:
        """The time since this process was last started, frozen or without its database."""
        now_s = time.monotonic()
        if now_s - self._last_cycle_s > BREAK_S:
            self._awake_since_s = now_s
        return int((now_s - self._awake_since_s) * 1000)

    async def sweep_forever(self) -> None:
        retention_s = self._store.settings.ticket_retention_ms / 1000
        while True:
            await asyncio.sleep(min(max(retention_s, 1), LONGEST_SWEEP_S))
            with suppress(Refusal):
                while await self._store.write(_sweep):
                    pass


def _sweep(transaction: Transaction) -> bool:
    """Returns whether there may be more to clear out."""
    more_parties = parties.forget_idle(transaction) == parties.FORGOTTEN_AT_ONCE
    return tickets.forget_old(transaction) == tickets.FORGOTTEN_AT_ONCE or more_parties
