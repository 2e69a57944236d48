"""The `TokenClock` of accounts, which its replicas share and which outlasts a restart.

Its time is saved before a token is issued more than `SAVE_EVERY_MS` later. So the saved time bounds
every token's expiry, and `sessions` reckons from it how long to keep a revocation.
"""

from contextlib import suppress

import sqlalchemy as sa

from cardroom_accounts.store.schema import token_clock
from cardroom_accounts.store.sign_in.sessions import TOKENS_LINGER_MS
from cardroom_accounts.store.transactions import Change, Store
from cardroom_proto.refusals import Refusal
from cardroom_room.players.tokens import TokenClock
from cardroom_runtime import clock

SAVE_EVERY_MS = 60_000
# Replicas' wall clocks may differ by this much.
_SKEW_MS = 1_000


class SavedTokenClock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._clock = TokenClock()
        self._save_at_ms = 0

    async def resume(self) -> None:
        """Counts the time since the last save. If that can't be known, every token expires."""
        time_ms, wall_ms = await self._store.read(_saved)
        elapsed_ms = clock.now_ms() - wall_ms
        was_set_back = elapsed_ms < -_SKEW_MS
        self._clock.advance_to(time_ms + (TOKENS_LINGER_MS if was_set_back else elapsed_ms))

    async def sync(self, gateway_ms: int) -> int:
        """Catch up with a gateway, and with the other replicas."""
        saved_ms, _ = await self._store.poll(_saved)
        self._clock.advance_to(max(gateway_ms, saved_ms))
        self._save_at_ms = saved_ms + SAVE_EVERY_MS
        return await self.now_ms()

    async def now_ms(self) -> int:
        self._clock.advance_to(clock.now_ms())  # a monotonic clock stops while its machine sleeps
        now_ms = self._clock.now_ms()
        if now_ms >= self._save_at_ms:
            self._save_at_ms = now_ms + SAVE_EVERY_MS
            with suppress(Refusal):  # players can sign in on a full disk; `sync` tries again
                await self._store.change(self._save)
        return now_ms

    def _save(self, change: Change) -> None:
        time_ms = self._clock.now_ms()
        earlier = token_clock.update().where(token_clock.c.time_ms < time_ms)
        change.sql.execute(earlier.values(time_ms=time_ms, wall_ms=change.now_ms))


def _saved(sql: sa.Connection) -> tuple[int, int]:
    row = sql.execute(token_clock.select()).one()
    return row.time_ms, row.wall_ms
