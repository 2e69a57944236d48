"""All the play streams of this gateway, by player and by what they follow."""

import asyncio
import time
from collections.abc import Callable, Iterable

from prometheus_client import Gauge

from cardroom_gateway.play_stream import PlayStream, Transport
from cardroom_gateway.sessions import Sessions, session_revoked
from cardroom_gateway.settings import GatewaySettings
from cardroom_gateway.switchboard import Switchboard
from cardroom_proto.refusals import Refusal
from cardroom_runtime.service import Service
from cardroom_runtime.table_hosts import TableHosts

LIVENESS_EVERY_S = 1.0

STREAMS = Gauge("cardroom_gateway_streams", "Open play streams.")


class Streams:
    def __init__(self, service: Service, settings: GatewaySettings, hosts: TableHosts) -> None:
        self.settings = settings
        self.sessions = Sessions(service, self._close_sessions)
        self.switchboard = Switchboard(service, settings, hosts)
        self.by_player: dict[str, set[PlayStream]] = {}
        self.lobby_followers: dict[str, set[PlayStream]] = {game: set() for game in settings.games}
        self.on_presence: list[Callable[[str], None]] = []  # a first stream came, or the last went
        self._all: set[PlayStream] = set()
        service.spawn(self.switchboard.link_when(self.sessions.known))
        service.spawn(self._close_silent())
        service.before_stop.append(self._close_all)
        STREAMS.set_function(lambda: len(self._all))

    def open(self, transport: Transport, header_token: str = "") -> PlayStream:
        stream = PlayStream(self, transport, header_token)
        self._all.add(stream)
        return stream

    def welcomed(self, stream: PlayStream, player_id: str) -> None:
        self.by_player.setdefault(player_id, set()).add(stream)
        if len(self.by_player[player_id]) == 1:
            self._presence_changed(player_id)

    def follow_lobby(self, stream: PlayStream, games: Iterable[str]) -> None:
        wanted = set(games)
        for game, followers in self.lobby_followers.items():
            (followers.add if game in wanted else followers.discard)(stream)

    def ended(self, stream: PlayStream) -> None:
        self._all.discard(stream)
        self.follow_lobby(stream, ())
        if stream.identity is not None:
            player_id = stream.identity.player_id
            self.by_player[player_id].discard(stream)
            if not self.by_player[player_id]:
                del self.by_player[player_id]
                self._presence_changed(player_id)

    def _presence_changed(self, player_id: str) -> None:
        for listener in self.on_presence:
            listener(player_id)

    def _close_sessions(self, session_ids: set[str]) -> None:
        for stream in list(self._all):
            if stream.identity is not None and stream.identity.session_id in session_ids:
                stream.say_goodbye(session_revoked())

    def _close_all(self) -> None:
        self.switchboard.unlink()
        for stream in list(self._all):
            stream.say_goodbye(Refusal("UNAVAILABLE", "The gateway is stopping."))

    async def _close_silent(self) -> None:
        while True:
            # The time from before the sleep, so that our own stall isn't taken for their silence.
            before_s = time.monotonic()
            await asyncio.sleep(LIVENESS_EVERY_S)
            for stream in list(self._all):
                stream.check_alive(before_s)
