"""One client's play stream, whichever transport carries it."""

import time
from collections.abc import Iterable
from typing import Protocol

import structlog
from google.protobuf.message import DecodeError
from prometheus_client import Counter

from cardroom_gateway.sessions import Sessions
from cardroom_gateway.settings import GatewaySettings
from cardroom_gateway.switchboard import Line, Switchboard
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.play_pb2 import Answer, ClientFrame, Command, Pong, ServerFrame, Welcome
from cardroom_runtime.clock import now_ms
from cardroom_runtime.fields import check_key
from cardroom_runtime.tokens import Identity

MAX_FRAME_BYTES = 16 * 1024
MISSED_HEARTBEATS = 3

GOODBYES = Counter("cardroom_gateway_goodbyes", "Streams that the gateway closed.", ["reason"])

log = structlog.get_logger()


class Transport(Protocol):
    def write(self, frame: bytes) -> None: ...

    def unsent_bytes(self) -> int: ...

    def close(self, refusal: Refusal) -> None:
        """End the stream after what has been written, or soon if the client doesn't read it."""


class Hub(Protocol):
    """What the gateway lends to each stream."""

    settings: GatewaySettings
    sessions: Sessions
    switchboard: Switchboard

    def welcomed(self, stream: "PlayStream", player_id: str) -> None: ...
    def follow_lobby(self, stream: "PlayStream", games: Iterable[str]) -> None: ...
    def ended(self, stream: "PlayStream") -> None: ...


class PlayStream:
    def __init__(self, hub: Hub, transport: Transport, header_token: str = "") -> None:
        self.identity: Identity | None = None
        self._hub = hub
        self._transport = transport
        self._header_token = header_token
        self._line: Line | None = None
        self._heard_s = time.monotonic()
        self._ended = False

    def receive(self, data: bytes) -> None:
        if self._ended:
            return
        try:
            self._handle(data)
        except Refusal as refusal:
            self.say_goodbye(refusal)
        except Exception:
            log.exception("frame_failed")
            self.say_goodbye(Refusal("INTERNAL", "The server failed.", retry_after_ms=1_000))

    def _handle(self, data: bytes) -> None:
        if len(data) > MAX_FRAME_BYTES:
            raise invalid("frame", f"may have at most {MAX_FRAME_BYTES} bytes")
        try:
            frame = ClientFrame.FromString(data)
        except DecodeError:
            raise invalid("frame", "is not a ClientFrame") from None
        kind = frame.WhichOneof("frame")
        if self._line is None:
            if kind != "hello":
                raise Refusal("UNAUTHENTICATED", "The first frame must be a Hello.")
            self._welcome(frame.hello.access_token or self._header_token)
        elif kind == "command":
            self._submit(self._line, frame.command)
        elif kind == "ping":
            self.send_frame(ServerFrame(pong=Pong(echo=frame.ping.echo, server_time_ms=now_ms())))
        elif kind == "follow_lobby":
            self._hub.follow_lobby(self, frame.follow_lobby.games)
        # Any other frame is from a later version of the API, and counts only as a heartbeat.
        self._heard_s = time.monotonic()

    def _welcome(self, token: str) -> None:
        hub = self._hub
        self.identity = hub.sessions.identify(token)
        self._header_token = ""
        self._line = hub.switchboard.connect(self.identity.player_id, self)
        hub.welcomed(self, self.identity.player_id)
        welcome = Welcome(
            player_id=self.identity.player_id,
            server_time_ms=now_ms(),
            heartbeat_ms=hub.settings.heartbeat_ms,
        )
        self.send_frame(ServerFrame(welcome=welcome))

    def _submit(self, line: Line, command: Command) -> None:
        try:
            check_key("id", command.id)
            self._hub.switchboard.submit(line, command)
        except Refusal as refusal:
            self.refuse(command.id, refusal)

    def refuse(self, command_id: str, refusal: Refusal) -> None:
        answer = Answer(command_id=command_id, refusal=refusal.to_message())
        self.send_frame(ServerFrame(answer=answer))

    def send_frame(self, frame: ServerFrame) -> None:
        self.send(frame.SerializeToString())

    def send(self, frame: bytes) -> None:
        self._check_reading()
        if not self._ended:
            self._transport.write(frame)

    def _check_reading(self) -> None:
        if not self._ended and self._transport.unsent_bytes() > self._hub.settings.max_unsent_bytes:
            self.say_goodbye(Refusal("OVERLOADED", "You are not reading what is sent to you."))

    def check_alive(self, now_s: float) -> None:
        self._check_reading()  # a WebSocket's own pongs pile up without passing through `send`
        settings, silent_ms = self._hub.settings, (now_s - self._heard_s) * 1000
        if self._line is None and silent_ms > settings.hello_timeout_ms:
            self.say_goodbye(Refusal("UNAVAILABLE", "No Hello came in time."))
        elif self._line is not None and silent_ms > MISSED_HEARTBEATS * settings.heartbeat_ms:
            self.say_goodbye(Refusal("UNAVAILABLE", "No heartbeat came in time."))

    def say_goodbye(self, refusal: Refusal) -> None:
        if not self._ended:
            GOODBYES.labels(refusal.reason).inc()
            self.end()
            self._transport.write(ServerFrame(goodbye=refusal.to_message()).SerializeToString())
            self._transport.close(refusal)

    def end(self) -> None:
        """The transport has gone, or is about to."""
        if not self._ended:
            self._ended = True
            if self._line is not None:
                self._hub.switchboard.disconnect(self._line)
            self._hub.ended(self)
