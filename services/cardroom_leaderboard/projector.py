"""Projects the feeds of the ledger and accounts into boards, saves checkpoints, and rebuilds."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
import structlog
from prometheus_client import Gauge

from cardroom_leaderboard.counting.differences import count_differences
from cardroom_leaderboard.counting.directory import Directory, kept_profile
from cardroom_leaderboard.counting.periods import Calendar, Period
from cardroom_leaderboard.counting.standings import QUIET_GRACE_MS, Plan, Standings
from cardroom_leaderboard.serving.boards import Boards
from cardroom_leaderboard.store import checkpoints, listings, plans
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.internal.v1.feed_pb2 import ReadFeedRequest
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.operator.v1.leaderboard_pb2 import GetBoardsStatusResponse
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feeds.follower import Batch, Follower, store_epoch, stored_epoch
from cardroom_runtime.sql.database import Database

COUNTED_AT_ONCE = 16
# While a backlog is counted, so that neither unsaved changes nor frozen periods pile up.
SAVE_EVERY_EVENTS = 20_000
CLOCK_SKEW_MS = 60_000

LAST_NUMBER = Gauge("cardroom_leaderboard_last_number", "The last ledger transfer counted.")
HAND_DELAY = Gauge(
    "cardroom_leaderboard_delay_seconds", "How long after its booking that transfer was counted."
)
PLAYERS = Gauge("cardroom_leaderboard_players", "Players who are on any board.")
REBUILDING = Gauge("cardroom_leaderboard_rebuilding", "1 while the boards are being rebuilt.")

log = structlog.get_logger()


class Stored(NamedTuple):
    standings: Standings
    directory: Directory
    served_from: int
    ledger_epoch: str
    accounts_epoch: str

    @staticmethod
    def load(sql: sa.Connection) -> "Stored":
        epochs = stored_epoch(sql, "ledger"), stored_epoch(sql, listings.CURSOR)
        return Stored(checkpoints.load(sql), listings.load(sql), plans.served_from(sql), *epochs)


class Projector:
    def __init__(self, service: Service, database: Database, stored: Stored) -> None:
        standings = stored.standings
        self.directory = stored.directory
        self._boards = Boards(standings, self.directory, database)
        self._database = database
        self._served_from = stored.served_from
        self._ledger = FeedServiceStub(service.channel("ledger"))
        self._follower = Follower(
            service,
            "ledger",
            LedgerEvent,
            self._follow_ledger,
            after=standings.last_number,
            epoch=stored.ledger_epoch,
            start_over=self._forget_ledger,
        )
        Follower(
            service,
            "accounts",
            AccountEvent,
            self._follow_accounts,
            after=self.directory.last_number,
            epoch=stored.accounts_epoch,
            start_over=self._forget_accounts,
        )
        self._saving = asyncio.Lock()
        self._reading_plan = asyncio.Lock()  # so that an older plan never replaces a newer one
        self._saved: tuple[int, int] | None = None  # the served generation, and its last number
        self._review_due = asyncio.Event()
        self._rebuild_due = asyncio.Event()
        self._wanted_generation = standings.plan.generation
        self._rebuilt: Standings | None = None  # while a rebuild runs
        self._corrected_count: int | None = None
        LAST_NUMBER.set_function(lambda: self.standings.last_number)
        PLAYERS.set_function(lambda: len(self.standings.roster.ids))
        REBUILDING.set_function(lambda: self._rebuilt is not None)

    @property
    def standings(self) -> Standings:
        return self._boards.standings

    @property
    def calendar(self) -> Calendar:
        return self.standings.plan.calendar

    def boards(self) -> Boards:
        if self.standings.last_number < self._served_from:
            raise Refusal(Reason.UNAVAILABLE, "The boards are being worked out afresh.")
        return self._boards

    def is_frozen(self, period: Period) -> bool:
        """In a quiet room no event freezes it, but any that came now would."""
        read_to_ms = now_ms() - 1000 * self._follower.since_end_s - CLOCK_SKEW_MS
        through_ms = max(self.standings.frozen_through_ms, read_to_ms - QUIET_GRACE_MS)
        return period.ends_at_ms <= through_ms and not self._is_stale()

    async def status(self) -> GetBoardsStatusResponse:
        await self.read_plan()
        return GetBoardsStatusResponse(
            last_number=self.standings.last_number,
            rebuilding=self._is_stale() or self.standings.last_number < self._served_from,
            rebuilt_number=self._rebuilt.last_number if self._rebuilt else 0,
            corrected_count=self._corrected_count,
        )

    def _is_stale(self) -> bool:
        is_superseded = self._wanted_generation > self.standings.plan.generation
        return is_superseded or bool(self.standings.wrongly_counted)

    async def _follow_ledger(self, batch: Batch[LedgerEvent]) -> int:
        for number, event in enumerate(batch.entries, batch.after + 1):
            await self._count(self.standings, number, event)
        HAND_DELAY.set((now_ms() - batch.entries[-1].booked_at_ms) / 1000)
        if self.standings.wrongly_counted:
            self._review_due.set()
        return self.standings.last_number

    async def _forget_ledger(self, _cursor: int, epoch: str) -> int:
        """The ledger has gone back, so the boards hold hands that it doesn't."""
        head = (await self._ledger.ReadFeed(ReadFeedRequest())).head

        def start_over(sql: sa.Connection) -> Plan:
            store_epoch(sql, "ledger", epoch)
            return plans.start_over(sql, head)

        plan = await self._database.write(start_over)
        self._boards = Boards(Standings(plan), self.directory, self._database)
        self._served_from = head
        return 0

    async def _forget_accounts(self, _cursor: int, epoch: str) -> int:
        await self._database.write(lambda sql: listings.start_over(sql, epoch))
        self.directory = Directory()
        self._boards = Boards(self.standings, self.directory, self._database)
        return 0

    async def _count(self, standings: Standings, number: int, event: LedgerEvent) -> None:
        standings.apply(number, event)
        if number % SAVE_EVERY_EVENTS == 0:
            await self._save(standings)
        elif number % COUNTED_AT_ONCE == 0:
            await asyncio.sleep(0)  # so that a backlog keeps no query waiting

    async def _follow_accounts(self, batch: Batch[AccountEvent]) -> None:
        profiles, listed = {}, {}
        for event in batch.entries:
            if event.HasField("profile_changed"):
                profiles[event.profile_changed.player_id] = kept_profile(event.profile_changed)
            elif event.HasField("listing_changed"):
                listed[event.listing_changed.player_id] = event.listing_changed
        if not (profiles or listed):
            return
        try:  # first, so that a name which was seen to go doesn't come back after a restart
            await self._database.write(
                lambda sql: listings.save(sql, batch.through, profiles, listed.values())
            )
        finally:  # a ban takes hold even while the database is down
            for player_id, profile in profiles.items():
                self.directory.set_profile(player_id, profile)
            for player_id, listing in listed.items():
                self.directory.set_listing(listing)
                self._boards.follow_directory(player_id)

    async def expire_every(self, interval_s: float) -> None:
        while True:
            for player_id in self.directory.end_bans(now_ms()):
                self._boards.follow_directory(player_id)
            self._boards.drop_unread(now_ms())
            await asyncio.sleep(until_beat_s(interval_s))

    async def save_every(self, interval_s: float) -> None:
        while True:
            await asyncio.sleep(interval_s)
            await self.save()

    async def save(self) -> None:
        if self._saved != (self.standings.plan.generation, self.standings.last_number):
            await self._save(self.standings)

    async def _save(self, standings: Standings) -> None:
        """What can't be saved now is kept for the next time."""
        async with self._saving:
            is_served = standings is self.standings
            unsaved = checkpoints.take_unsaved(standings)
            try:
                await self._database.write(
                    lambda sql: checkpoints.save(sql, unsaved, now_ms(), is_served=is_served)
                )
            except BaseException as error:
                unsaved.put_back()
                if isinstance(error, Refusal):
                    return
                raise
            unsaved.drop_frozen(standings)
            if is_served:
                self._saved = unsaved.generation, unsaved.last_number

    async def review_every(self, interval_s: float) -> None:
        """Finds what other replicas have been told, and tells them of annulments."""
        while True:
            self._review_due.clear()
            with suppress(Refusal):
                await self._note_annulled()
                await self.read_plan()
            with suppress(TimeoutError):
                async with asyncio.timeout(interval_s):
                    await self._review_due.wait()

    async def _note_annulled(self) -> None:
        wrongly_counted = self.standings.wrongly_counted
        if noted := dict(wrongly_counted):
            await self._database.write(lambda sql: plans.note_annulled(sql, noted))
            await self.read_plan()  # so that the boards are never taken for right in between
            for hand_id in noted:
                del wrongly_counted[hand_id]

    async def read_plan(self) -> None:
        async with self._reading_plan:
            wanted, calendar = await self._database.read(
                lambda sql: (plans.wanted_generation(sql), plans.read_calendar(sql))
            )
            for standings in filter(None, (self.standings, self._rebuilt)):
                wanted = max(wanted, await self._adopt(standings, calendar))
            self._wanted_generation = wanted
        if wanted > self.standings.plan.generation:
            self._rebuild_due.set()

    async def _adopt(self, standings: Standings, calendar: Calendar) -> int:
        """Returns the least generation that is right under the new calendar."""
        generation = standings.plan.generation
        changed_at_ms = standings.plan.calendar.first_difference_ms(calendar)
        counted_to_ms = max(standings.latest_hand_ms, standings.frozen_through_ms)
        if changed_at_ms is not None and changed_at_ms <= counted_to_ms and standings.roster.ids:
            await self._database.write(lambda sql: plans.want_generation_after(sql, generation))
            standings.plan.calendar = calendar
            return generation + 1
        standings.plan.calendar = calendar
        return generation

    async def ask_for_rebuild(self, *, forget_load_tests: bool) -> None:
        head = (await self._ledger.ReadFeed(ReadFeedRequest())).head if forget_load_tests else None
        await self._database.write(lambda sql: plans.want_rebuild(sql, load_tests_after=head))
        await self.read_plan()

    async def rebuild_when_due(self) -> None:
        while True:
            await self._rebuild_due.wait()
            self._rebuild_due.clear()
            with suppress(Refusal):
                plan = await self._database.read(plans.read_plan)
                if plan.generation > self.standings.plan.generation:
                    await self._rebuild(Standings(plan))

    async def _rebuild(self, rebuilt: Standings) -> None:
        log.info("rebuilding_boards")
        started_s, self._rebuilt = time.monotonic(), rebuilt
        await self._catch_up(rebuilt)
        if rebuilt.plan.generation <= self.standings.plan.generation:  # the ledger went back
            self._rebuilt = None
            return
        self._corrected_count = count_differences(self.standings, rebuilt)
        self._boards, self._rebuilt = Boards(rebuilt, self.directory, self._database), None
        seconds = round(time.monotonic() - started_s, 1)
        log.info("rebuilt_boards", corrected_count=self._corrected_count, seconds=seconds)
        self._review_due.set()
        await self.save()

    async def _catch_up(self, rebuilt: Standings) -> None:
        """Returns at an instant when it has counted just the hands that the served boards have."""
        backoff = Backoff()
        while rebuilt.last_number < self.standings.last_number:
            try:
                response = await self._ledger.ReadFeed(ReadFeedRequest(after=rebuilt.last_number))
            except Refusal:
                await asyncio.sleep(backoff.delay_s())
                continue
            if not response.page.entries:  # the ledger has gone back, as the follower will find
                await asyncio.sleep(backoff.delay_s())
            for number, entry in enumerate(response.page.entries, response.page.after + 1):
                if number > self.standings.last_number:
                    break
                await self._count(rebuilt, number, LedgerEvent.FromString(entry))
