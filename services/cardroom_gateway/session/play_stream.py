"""One client's play stream, whichever transport carries it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Protocol

import structlog
from google.protobuf.message import DecodeError

from cardroom_gateway.limits.addresses import Address
from cardroom_gateway.limits.frames import FrameLimits
from cardroom_gateway.limits.refusals import over_limit, too_large
from cardroom_gateway.metrics import GOODBYES
from cardroom_gateway.routing.table_router import Connection, TableRouter
from cardroom_gateway.session.authenticator import Authenticator
from cardroom_gateway.session.queries import Queries, refused
from cardroom_gateway.settings import GatewaySettings
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.play_pb2 import (
    Answer,
    ClientFrame,
    HeartbeatReminder,
    Pong,
    ServerFrame,
    Welcome,
)
from cardroom_room.players.tokens import Identity
from cardroom_room.text.fields import check_key
from cardroom_runtime.clock import now_ms

_read_frame = ClientFrame.FromString
_REMINDER = ServerFrame(heartbeat_reminder=HeartbeatReminder()).SerializeToString()

log = structlog.get_logger()


class Transport(Protocol):
    def write(self, frame: bytes) -> None:
        """Does nothing once closed. Calls `drop_for_not_reading` when too much is unsent."""

    def close(self, goodbye: bytes, refusal: Refusal) -> None:
        """End the stream after this last frame, or soon if the client doesn't read it."""


class StreamServices(Protocol):
    """What the gateway lends to each stream."""

    settings: GatewaySettings
    authenticator: Authenticator
    queries: Queries
    table_router: TableRouter
    max_frame_bytes: int
    frame_limits: FrameLimits

    def welcome(self, stream: "PlayStream", player_id: str) -> None: ...
    def follow_news(self, stream: "PlayStream") -> None: ...
    def follow_presence(self, stream: "PlayStream", enabled: bool) -> None: ...
    def follow_lobby(self, stream: "PlayStream", games: Iterable[str]) -> None: ...
    def follow_tournaments(self, stream: "PlayStream", ids: Sequence[str]) -> None: ...
    def ended(self, stream: "PlayStream") -> None: ...


class PlayStream:
    """Work that all clients share calls `send`, `say_goodbye` and `end`, so these never raise."""

    __slots__ = (
        "_connection",
        "_ended",
        "_header_token",
        "_reminded_s",
        "_sender",
        "_services",
        "_transport",
        "address",
        "heard_s",
        "identity",
    )

    def __init__(
        self, services: StreamServices, transport: Transport, header_token: str = ""
    ) -> None:
        self.address: Address | None = None  # once admitted
        self.identity: Identity | None = None  # once welcomed
        self.heard_s = monotonic()
        self._reminded_s: float | None = None  # None unless the client wants reminders
        self._sender = ""  # whom its frames count against: the address, and then the player
        self._services = services
        self._transport = transport
        self._header_token = header_token
        self._connection: Connection | None = None
        self._ended = False

    @property
    def player_id(self) -> str:
        """Empty until it is welcomed."""
        return self.identity.player_id if self.identity else ""

    def admitted(self, address: Address) -> None:
        self.address, self._sender = address, address.counted_as or address.text

    def change_transport(self, transport: Transport) -> None:
        self._transport = transport

    def receive(self, data: bytes) -> None:
        if self._ended:
            return
        services, connection = self._services, self._connection
        try:
            if len(data) > services.max_frame_bytes:
                raise too_large("max_frame_bytes", "frame", services.max_frame_bytes)
            frame = _read_frame(data)
            if connection is None:
                self._greet(frame)
                return
            self.heard_s = now_s = monotonic()
            if not self.count_frame(now_s):
                self._refuse_excess(frame)
            elif frame.HasField("command"):
                command = frame.command
                try:
                    check_key("id", command.id)
                    services.table_router.submit(connection, command)
                except Refusal as refusal:
                    self.refuse(command.id, refusal)
            else:
                self._handle_other(frame)
        except DecodeError:
            self.say_goodbye(invalid("frame", "is not a ClientFrame"))
        except Refusal as refusal:
            self.say_goodbye(refusal)
        except Exception:
            self.fail()

    def _greet(self, frame: ClientFrame) -> None:
        if not frame.HasField("hello"):
            raise Refusal(Reason.UNAUTHENTICATED, "The first frame must be a Hello.")
        services = self._services
        identity = services.authenticator.identify(frame.hello.access_token or self._header_token)
        services.welcome(self, identity.player_id)
        self.identity, self._header_token, self.heard_s = identity, "", monotonic()
        self._sender = identity.player_id
        if frame.hello.wants_heartbeat_reminders:
            self._reminded_s = 0.0
        self._connection = services.table_router.connect(identity.player_id, self)
        welcome = Welcome(
            player_id=identity.player_id,
            server_time_ms=now_ms(),
            heartbeat_ms=services.settings.heartbeat_ms,
        )
        if frame.hello.wants_news:
            services.follow_news(self)
        self.send_frame(ServerFrame(welcome=welcome))

    def _handle_other(self, frame: ClientFrame) -> None:
        if frame.HasField("ping"):
            self.send_frame(ServerFrame(pong=Pong(echo=frame.ping.echo, server_time_ms=now_ms())))
        elif frame.HasField("follow_lobby"):
            self._services.follow_lobby(self, frame.follow_lobby.games)
        elif frame.HasField("follow_tournaments"):
            self._services.follow_tournaments(self, frame.follow_tournaments.tournament_ids)
        elif frame.HasField("follow_presence"):
            self._services.follow_presence(self, frame.follow_presence.enabled)
        elif frame.HasField("query") and self.identity is not None and self.address is not None:
            self._services.queries.ask(frame.query, self.identity, self.address, self.send_frame)
        # Any other frame is from a later version of the API, and counts only as a heartbeat.

    def remind_of_heartbeat(self) -> None:
        """Once for each silence, and only if the client asked for reminders."""
        if self._reminded_s is not None and self._reminded_s < self.heard_s:
            self._reminded_s = monotonic()
            self.send(_REMINDER)

    def count_frame(self, now_s: float) -> bool:
        """Whether one more frame is within the rate. A flood ends the stream."""
        limits = self._services.frame_limits
        if not limits.rate.try_take(self._sender, now_s):
            return True
        if limits.excess.try_take(self._sender, now_s):
            self.say_goodbye(limits.refusal(self._sender))
        return False

    def _refuse_excess(self, frame: ClientFrame) -> None:
        if self._ended:
            return
        limits = self._services.frame_limits
        if frame.HasField("command"):
            self.refuse(frame.command.id, limits.refusal(self._sender))
        elif frame.HasField("query"):
            self.send_frame(refused(frame.query, limits.refusal(self._sender)))
        else:  # these have no way to be refused
            self._handle_other(frame)

    def refuse(self, command_id: str, refusal: Refusal) -> None:
        answer = Answer(command_id=command_id, refusal=refusal.to_message())
        self.send_frame(ServerFrame(answer=answer))

    def send(self, frame: bytes) -> None:
        if not self._ended:
            try:
                self._transport.write(frame)
            except Exception:
                self.fail()

    def send_frame(self, frame: ServerFrame) -> None:
        self.send(frame.SerializeToString())

    def drop_for_not_reading(self) -> None:
        if not self._ended:
            message = "You are not reading what is sent to you."
            limit = self._services.settings.max_unsent_bytes
            self.say_goodbye(over_limit("max_unsent_bytes", Reason.OVERLOADED, message, limit))

    def fail(self) -> None:
        """Call it while handling a fault in work for this client, who alone must reconnect."""
        log.exception("stream_failed")
        self.say_goodbye(Refusal(Reason.INTERNAL, "The server failed.", retry_after_ms=1_000))

    def say_goodbye(self, refusal: Refusal) -> None:
        if not self._ended:
            GOODBYES.labels(refusal.reason).inc()
            self.end()
            with _logging_faults():
                goodbye = ServerFrame(goodbye=refusal.to_message()).SerializeToString()
                self._transport.close(goodbye, refusal)

    def end(self) -> None:
        """The transport has gone, or is about to."""
        if not self._ended:
            self._ended = True
            connection, self._connection = self._connection, None
            if connection is not None:
                with _logging_faults():
                    self._services.table_router.disconnect(connection)
            with _logging_faults():
                self._services.ended(self)


@contextmanager
def _logging_faults() -> Iterator[None]:
    """For each step of ending a stream, so that the later steps are still taken."""
    try:
        yield
    except Exception:
        log.exception("stream_failed")
