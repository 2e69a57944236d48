"""Makes the calls that seat players, and records what came of them."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import structlog

from cardroom_matchmaking import metrics
from cardroom_matchmaking.domain.seating import Seating
from cardroom_matchmaking.domain.turned_away import TurnedAway
from cardroom_matchmaking.store import seatings
from cardroom_matchmaking.store.transactions import Store
from cardroom_proto.internal.v1.table_host_pb2 import ShowTableRequest, SitRequest, StandRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_room.tables.facts import people_staying
from cardroom_room.tables.hosts import TableHosts
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import Batcher

# An attempt ends before another replica may begin the next.
CALL_S = seatings.ATTEMPT_MS / 1000 - 0.5
LONGEST_DELAY_MS = 1_000
LONGEST_HINT_MS = 1_500  # a ticket can't be cancelled until the next attempt
WINDOW_S = 0.05
STRAY_TRIES = 20

_NO_TABLE = (Reason.TABLE_NOT_FOUND, Reason.TABLE_CLOSED)

log = structlog.get_logger()


class Seater:
    def __init__(
        self, service: Service, store: Store, hosts: TableHosts, on_done: Callable[[], None]
    ) -> None:
        self._store = store
        self._hosts = hosts
        self._on_done = on_done
        self.turned_away = TurnedAway()
        self._successes = Batcher("seatings", self._record_successes, window_s=WINDOW_S)
        service.spawn(self._successes.run())

    async def seat(self, seating: Seating) -> None:
        """One attempt. If it fails before its outcome is recorded, the seating falls due again."""
        try:
            await self._attempt(seating)
        except Refusal:
            pass
        except Exception:
            log.exception("seating_failed", table_id=seating.table_id)
        self._on_done()

    async def has_chair(self, table_id: str, player_id: str) -> bool:
        """The player sits at the table, and means to stay."""
        show = ShowTableRequest(table_id=table_id, player_id=player_id)
        try:
            shown = await self._hosts.call(table_id, lambda host: host.ShowTable(show))
        except Refusal as refusal:
            if refusal.reason in _NO_TABLE:
                return False
            raise
        return player_id in people_staying(shown.table)

    async def _attempt(self, seating: Seating) -> None:
        try:
            seated = await self._call_in_time(seating)
        except Refusal as refusal:
            await self._refused(seating, refusal)
            return
        metrics.SEATINGS.labels(seating.game, "OK" if seated else "WITHDRAWN").inc()
        if not seated:
            await self._store.write(lambda t: seatings.give_up(t, seating, None))
            return
        [stray_ids] = await self._successes.submit([seating])
        for player_id in stray_ids:
            await self._remove_stray(seating.table_id, player_id)

    async def _record_successes(self, seated: Sequence[Seating]) -> list[list[str]]:
        return await self._store.write(lambda t: [seatings.succeed(t, each) for each in seated])

    async def _refused(self, seating: Seating, refusal: Refusal) -> None:
        metrics.SEATINGS.labels(seating.game, refusal.reason).inc()
        if refusal.reason == Reason.STACK_TOO_SMALL:
            self.turned_away.note(seating.player_ids[0], seating.table_id, time.monotonic())
        if not refusal.retryable:
            await self._store.write(lambda t: seatings.give_up(t, seating, refusal))
            return
        backoff_ms = min(100 * seating.attempt, LONGEST_DELAY_MS)
        delay_ms = min(refusal.retry_after_ms or 0, LONGEST_HINT_MS) + random.randrange(backoff_ms)
        await self._store.write(lambda t: seatings.postpone(t, seating, delay_ms))

    async def _call_in_time(self, seating: Seating) -> bool:
        """Returns whether the players are seated."""
        try:
            async with asyncio.timeout(CALL_S):
                if seating.withdrawn or seating.abandoned:
                    return await self._withdraw(seating)
                await self._call(seating)
                return True
        except TimeoutError:
            raise Refusal(Reason.UNAVAILABLE, "The table is not answering just now.") from None

    async def _call(self, seating: Seating) -> None:
        request = seating.request
        if isinstance(request, SitRequest):
            await self._hosts.call(seating.table_id, lambda host: host.Sit(request))
        else:
            await self._hosts.call(seating.table_id, lambda host: host.OpenTable(request))

    async def _withdraw(self, seating: Seating) -> bool:
        """Repeating the call could seat somebody who has left, so look, and undo what is half done.

        Returns whether an earlier attempt turns out to have seated the players.
        """
        if not seating.abandoned:
            for player_id in seating.player_ids:
                if await self.has_chair(seating.table_id, player_id):
                    return True
            if not await self._store.write(lambda t: seatings.abandon(t, seating)):
                return False
        for player_id in seating.player_ids:
            await self._stand(seating.table_id, player_id)
        return False

    async def _stand(self, table_id: str, player_id: str) -> None:
        stand = StandRequest(table_id=table_id, player_id=player_id)
        try:
            await self._hosts.call(table_id, lambda host: host.Stand(stand))
        except Refusal as refusal:
            if refusal.reason not in _NO_TABLE:
                raise

    async def _remove_stray(self, table_id: str, player_id: str) -> None:
        """If this fails too, the table frees the chair of a player who never turns up."""
        log.warning("late_seating_undone", table_id=table_id, player_id=player_id)
        backoff = Backoff()
        for _ in range(STRAY_TRIES):
            with suppress(Refusal):
                return await self._stand(table_id, player_id)
            await asyncio.sleep(backoff.delay_s())
        return None
