"""All the play streams of this gateway, by player and by what they follow."""

import asyncio
import random
import time
from collections.abc import Callable, Iterable, Sequence

from cardroom_gateway.limits.addresses import Address
from cardroom_gateway.limits.connections import RETRY_CONNECTION_MS, ConnectionLimits
from cardroom_gateway.limits.frames import FrameLimits
from cardroom_gateway.limits.refusals import over_limit, too_slow
from cardroom_gateway.metrics import PLAYERS, STREAMS
from cardroom_gateway.routing.table_router import TableRouter
from cardroom_gateway.session.authenticator import Authenticator, session_revoked
from cardroom_gateway.session.news import News
from cardroom_gateway.session.play_stream import PlayStream
from cardroom_gateway.session.presence.friends import Presence
from cardroom_gateway.session.queries import Queries
from cardroom_gateway.session.tournaments import TournamentFollowers
from cardroom_gateway.settings import GatewaySettings
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import DEFAULT_RETRY_MS, Refusal
from cardroom_room.players.ids import realm_of
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts

LIVENESS_EVERY_S = 1.0
MISSED_HEARTBEATS = 3
BLOCKS_A_STREAM = 220  # of Python's memory, with room to spare
# When a gateway stops, its clients are told to come back at about this pace, not all at once.
RETURNS_PER_MS = 4


class Streams:
    def __init__(
        self,
        service: Service,
        settings: GatewaySettings,
        hosts: TableHosts,
        authenticator: Authenticator,
        queries: Queries,
    ) -> None:
        self.settings = settings
        self.max_frame_bytes = settings.max_frame_bytes
        self.frame_limits = FrameLimits(settings.max_frames_per_second)
        self.connections = ConnectionLimits(settings)
        self.authenticator = authenticator
        self.queries = queries
        authenticator.on_revoked = self._close_sessions
        self.table_router = TableRouter(service, settings, hosts)
        self._news = News(service, self.table_router.is_behind)
        self._tournaments = TournamentFollowers(service)
        self.presence = Presence(service, self.table_router.is_behind)
        authenticator.on_friends_changed = self.presence.reload
        self.by_player: dict[str, list[PlayStream]] = {}
        # By game, then by realm.
        self.lobby_followers: dict[str, dict[str, set[PlayStream]]] = {
            game: {} for game in settings.games
        }
        # A player's first stream came, or their last went.
        self.on_player_change: list[Callable[[str], None]] = []
        self._unidentified: set[PlayStream] = set()  # those that have yet to say who they are
        self._welcomed: set[PlayStream] = set()
        self._is_stopping = False
        service.spawn(self.table_router.link_when(self.authenticator.known))
        service.spawn(self._close_silent())
        service.before_stop.append(self._close_all)
        service.explained_blocks = lambda: BLOCKS_A_STREAM * len(self._welcomed)
        STREAMS.set_function(lambda: len(self._unidentified) + len(self._welcomed))
        PLAYERS.set_function(lambda: len(self.by_player))

    def admit(self, stream: PlayStream, address: Address) -> None:
        """Takes a new stream in, or says goodbye to it."""
        try:
            if self._is_stopping:
                raise _stopping(DEFAULT_RETRY_MS)
            self.connections.take(address.counted_as)
        except Refusal as refusal:
            stream.say_goodbye(refusal)
        else:
            stream.admitted(address)
            self._unidentified.add(stream)

    def release(self, stream: PlayStream) -> None:
        """Its transport has gone, which may be a while after its goodbye."""
        stream.end()
        if stream.address is not None:
            self.connections.release(stream.address.counted_as)

    def welcome(self, stream: PlayStream, player_id: str) -> None:
        own = self.by_player.setdefault(player_id, [])
        if len(own) >= (limit := self.settings.max_streams_per_player):
            setting, message = "max_streams_per_player", f"You have {limit} streams open already."
            raise over_limit(setting, Reason.LIMIT_REACHED, message, limit, RETRY_CONNECTION_MS)
        self._unidentified.remove(stream)
        self._welcomed.add(stream)
        own.append(stream)
        if len(own) == 1:
            self._player_changed(player_id)

    def follow_news(self, stream: PlayStream) -> None:
        self._news.add(stream)
        self.presence.add(stream)

    def follow_presence(self, stream: PlayStream, enabled: bool) -> None:
        if enabled and stream not in self._news:
            self.follow_news(stream)
        if stream in self._news:
            self.presence.follow(stream, enabled)

    def follow_lobby(self, stream: PlayStream, games: Iterable[str]) -> None:
        wanted = set(games)
        realm = realm_of(stream.player_id)
        for game, by_realm in self.lobby_followers.items():
            followers = by_realm.setdefault(realm, set())
            (followers.add if game in wanted else followers.discard)(stream)
            if not followers:
                del by_realm[realm]

    def follow_tournaments(self, stream: PlayStream, ids: Sequence[str]) -> None:
        self._tournaments.follow(stream, ids)

    def ended(self, stream: PlayStream) -> None:
        self._unidentified.discard(stream)
        self._welcomed.discard(stream)
        if stream.identity is not None:
            self.follow_lobby(stream, ())
            self.follow_tournaments(stream, ())
            if stream in self._news:
                self._news.remove(stream)
                self.presence.remove(stream)
            player_id = stream.identity.player_id
            self.by_player[player_id].remove(stream)
            if not self.by_player[player_id]:
                del self.by_player[player_id]
                self._player_changed(player_id)

    def _player_changed(self, player_id: str) -> None:
        for listener in self.on_player_change:
            listener(player_id)

    def _close_sessions(self, session_ids: set[str]) -> None:
        for stream in list(self._welcomed):
            if stream.identity is not None and stream.identity.session_id in session_ids:
                stream.say_goodbye(session_revoked())

    def _close_all(self) -> None:
        self._is_stopping = True
        self.table_router.unlink()
        streams = [*self._unidentified, *self._welcomed]
        for stream in streams:
            spread_ms = random.randint(0, len(streams) // RETURNS_PER_MS)
            stream.say_goodbye(_stopping(DEFAULT_RETRY_MS + spread_ms))

    async def _close_silent(self) -> None:
        hello_ms, heartbeat_ms = self.settings.hello_timeout_ms, self.settings.heartbeat_ms
        while True:
            # The time from before the sleep, so that our own stall isn't taken for their silence.
            before_s = time.monotonic()
            await asyncio.sleep(LIVENESS_EVERY_S)
            for stream in _silent(self._unidentified, before_s - hello_ms / 1000):
                stream.say_goodbye(too_slow("hello_timeout_ms", "Hello", hello_ms))
            for stream in _silent(self._welcomed, time.monotonic() - heartbeat_ms / 1000):
                if stream.heard_s < before_s - MISSED_HEARTBEATS * heartbeat_ms / 1000:
                    stream.say_goodbye(too_slow("heartbeat_ms", "heartbeat", heartbeat_ms))
                else:
                    stream.remind_of_heartbeat()


def _silent(streams: Iterable[PlayStream], since_s: float) -> list[PlayStream]:
    return [stream for stream in streams if stream.heard_s < since_s]


def _stopping(retry_after_ms: int) -> Refusal:
    return Refusal(Reason.UNAVAILABLE, "The gateway is stopping.", retry_after_ms=retry_after_ms)
