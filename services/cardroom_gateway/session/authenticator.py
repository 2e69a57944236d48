"""Checks access tokens, and keeps up with the sessions that have been revoked."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from cardroom_proto.internal.v1.accounts_pb2 import (
    AccountEvent,
    ListRevokedSessionsRequest,
    RevokedSession,
    SyncTokenClockRequest,
)
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.players.tokens import Identity, TokenClock, read_token, token_expired
from cardroom_room.service import Service
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.feeds.follower import Batch, Follower

SYNC_CLOCK_EVERY_S = 2.0


def bearer_token(headers: Mapping[str, str]) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def session_revoked() -> Refusal:
    return Refusal(Reason.SESSION_REVOKED, "This device was signed out.")


class Authenticator:
    def __init__(self, service: Service) -> None:
        self.known = asyncio.Event()  # set once the revocations are; until then nobody is let in
        self._token_keys = service.settings.accepted_keys("token_key")
        self.on_revoked: Callable[[set[str]], None] = lambda _: None
        # Passed on from here, since a second follower of the same feed would double its cost.
        self.on_friends_changed: Callable[[str], None] = lambda _: None
        self._revoked: dict[str, int] = {}  # when each one's last token runs out
        self._live_prefix = ""
        self._clock = TokenClock()
        self._directory = PlayerDirectoryServiceStub(service.channel("accounts"))
        service.spawn(self._run(service))

    def identify(self, token: str) -> Identity:
        identity = read_token(self._token_keys, token, self._clock.now_ms())
        if not self.known.is_set():
            raise Refusal(Reason.UNAVAILABLE, "The gateway is starting.")
        if not identity.session_id.startswith(self._live_prefix):  # from before a restore
            raise token_expired()
        if identity.session_id in self._revoked:
            raise session_revoked()
        return identity

    async def _run(self, service: Service) -> None:
        await self._load(service)
        while True:
            await asyncio.sleep(until_beat_s(SYNC_CLOCK_EVERY_S))
            await self._sync_clock()

    async def _load(self, service: Service) -> None:
        backoff = Backoff(longest_s=0.2)
        while not self.known.is_set():
            try:
                response = await self._directory.ListRevokedSessions(ListRevokedSessionsRequest())
            except Refusal:
                await asyncio.sleep(backoff.delay_s())
            else:
                self._clock.advance_to(response.token_time_ms)
                await self._sync_clock()
                self._live_prefix = response.session_id_prefix
                self._revoke(response.sessions)
                Follower(service, "accounts", AccountEvent, self._follow, after=response.feed_head)
                self.known.set()

    async def _sync_clock(self) -> None:
        with suppress(Refusal):
            request = SyncTokenClockRequest(time_ms=self._clock.now_ms())
            self._clock.advance_to((await self._directory.SyncTokenClock(request)).time_ms)

    async def _follow(self, batch: Batch[AccountEvent]) -> None:
        self._revoke(e.session_revoked for e in batch.entries if e.HasField("session_revoked"))
        for event in batch.entries:
            if event.HasField("friend_ids_changed"):
                self.on_friends_changed(event.friend_ids_changed)

    def _revoke(self, sessions: Iterable[RevokedSession]) -> None:
        if revoked := {session.session_id: session.tokens_expire_at_ms for session in sessions}:
            now_ms = self._clock.now_ms()
            kept = {key: ms for key, ms in self._revoked.items() if ms > now_ms}
            self._revoked = kept | revoked
            self.on_revoked(set(revoked))
