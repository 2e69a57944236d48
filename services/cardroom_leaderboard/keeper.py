"""Keeps the boards: follows the ledger and accounts, saves checkpoints, and rebuilds."""

import asyncio
from contextlib import suppress

import structlog
from prometheus_client import Gauge

from cardroom_leaderboard import store
from cardroom_leaderboard.names import Names
from cardroom_leaderboard.periods import ALL_TIME
from cardroom_leaderboard.standings import ALL_GAMES, Standings, count_differences
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.internal.v1.feed_pb2 import ReadFeedRequest
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.operator.v1.leaderboard_pb2 import GetBoardsStatusResponse
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.clock import now_ms
from cardroom_runtime.database import Database
from cardroom_runtime.follower import Batch, Follower
from cardroom_runtime.service import Service

COUNTED_AT_ONCE = 16

LAST_NUMBER = Gauge("cardroom_leaderboard_last_number", "The last ledger transfer counted.")
HAND_DELAY = Gauge(
    "cardroom_leaderboard_delay_seconds", "How long after its booking that transfer was counted."
)
PLAYERS = Gauge("cardroom_leaderboard_players", "Players who are on any board.")
REBUILDING = Gauge("cardroom_leaderboard_rebuilding", "1 while the boards are being rebuilt.")

log = structlog.get_logger()


class Keeper:
    def __init__(
        self, service: Service, database: Database, standings: Standings, names: Names
    ) -> None:
        self.standings = standings
        self.names = names
        self._database = database
        self._ledger = FeedServiceStub(service.channel("ledger"))
        self._follower = Follower(
            service, "ledger", LedgerEvent, self._follow, after=standings.last_number
        )
        Follower(service, "accounts", AccountEvent, names.follow, after=names.last_number)
        self._rebuild_asked = asyncio.Event()
        self._rebuilt: Standings | None = None  # while a rebuild runs
        self._corrected_count: int | None = None
        LAST_NUMBER.set_function(lambda: self.standings.last_number)
        PLAYERS.set_function(lambda: len(self.standings.sheet(ALL_TIME, ALL_GAMES).tallies))
        REBUILDING.set_function(lambda: self._rebuilt is not None)

    async def _follow(self, batch: Batch[LedgerEvent]) -> int:
        for number, event in enumerate(batch.entries, batch.after + 1):
            await _count(self.standings, number, event)
        HAND_DELAY.set((now_ms() - batch.entries[-1].booked_at_ms) / 1000)
        return self.standings.last_number

    async def save_every(self, interval_s: float) -> None:
        while True:
            await asyncio.sleep(interval_s)
            await self.save()

    async def look_for_rebuilds_every(self, interval_s: float) -> None:
        while True:
            await asyncio.sleep(interval_s)
            # These differ only after a rebuild from a ledger that was restored to an earlier state.
            self._follower.cursor = min(self._follower.cursor or 0, self.standings.last_number)
            self._rebuild_asked.set()  # perhaps of another replica

    async def save(self) -> None:
        """What can't be saved now is kept for the next time."""
        with suppress(Refusal):
            await self._save_standings()
            await self._save_names()

    async def _save_standings(self) -> None:
        standings = self.standings
        standings.drop_past_periods(now_ms())
        unsaved = standings.take_unsaved()
        try:
            await self._database.write(lambda sql: store.save_standings(sql, unsaved, now_ms()))
        except BaseException:
            standings.put_back(unsaved)
            raise

    async def _save_names(self) -> None:
        names = self.names
        last_number, unsaved, names.unsaved = names.last_number, names.unsaved, {}
        try:
            await self._database.write(lambda sql: store.save_names(sql, last_number, unsaved))
        except BaseException:
            names.unsaved = unsaved | names.unsaved
            raise

    async def ask_for_rebuild(self, *, forget_load_tests: bool) -> None:
        head = (await self._ledger.ReadFeed(ReadFeedRequest())).head
        await self._database.write(
            lambda sql: store.want_new_generation(sql, head, forget_load_tests=forget_load_tests)
        )
        self._rebuild_asked.set()

    async def status(self) -> GetBoardsStatusResponse:
        wanted = await self._database.read(store.wanted_generation)
        return GetBoardsStatusResponse(
            last_number=self.standings.last_number,
            rebuilding=wanted.generation > self.standings.generation or self._rebuilt is not None,
            rebuilt_number=self._rebuilt.last_number if self._rebuilt else 0,
            corrected_count=self._corrected_count,
        )

    async def rebuild_when_asked(self) -> None:
        while True:
            await self._rebuild_asked.wait()
            self._rebuild_asked.clear()
            with suppress(Refusal):
                wanted = await self._database.read(store.wanted_generation)
                if wanted.generation > self.standings.generation:
                    await self._rebuild(wanted)

    async def _rebuild(self, rebuilt: Standings) -> None:
        log.info("rebuilding_boards")
        self._rebuilt = rebuilt
        await self._catch_up(rebuilt)
        old, self.standings = self.standings, rebuilt
        moment_ms = now_ms()
        for standings in (old, rebuilt):
            standings.drop_past_periods(moment_ms)
        self._corrected_count = await asyncio.to_thread(
            count_differences, old.copy_tallies(), rebuilt.copy_tallies()
        )
        self._rebuilt = None
        log.info("rebuilt_boards", corrected_count=self._corrected_count)

    async def _catch_up(self, rebuilt: Standings) -> None:
        """Returns at an instant when it has counted just the hands that the served boards have."""
        backoff = Backoff()
        while rebuilt.last_number < (served_number := self.standings.last_number):
            try:
                response = await self._ledger.ReadFeed(ReadFeedRequest(after=rebuilt.last_number))
            except Refusal:
                await asyncio.sleep(backoff.delay_s())
                continue
            if rebuilt.last_number == response.head < served_number:
                return  # the ledger was restored, and no longer has the rest
            for number, entry in enumerate(response.page.entries, response.page.after + 1):
                if number > self.standings.last_number:
                    break
                await _count(rebuilt, number, LedgerEvent.FromString(entry))


async def _count(standings: Standings, number: int, event: LedgerEvent) -> None:
    standings.apply(number, event, now_ms())
    if number % COUNTED_AT_ONCE == 0:
        await asyncio.sleep(0)  # so that a backlog keeps no query waiting
