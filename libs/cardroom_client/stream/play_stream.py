"""The play stream: it reconnects by itself, and resends the commands that had no answer."""

import asyncio
import itertools
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol

from cardroom_client.errors import Closed
from cardroom_client.rpc.channel import LONGEST_ATTEMPT_S, Channel
from cardroom_client.rpc.retries import delay_s, new_key, retrying
from cardroom_client.rpc.session import Session
from cardroom_client.stream.connection import Connection
from cardroom_client.stream.heartbeat import Urgency
from cardroom_client.stream.subscriptions import DEFAULT_LIMIT, Broadcast, Subscription
from cardroom_client.stream.transports import FrameTransport
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Answer, ClientFrame, Command, Ping, ServerFrame

MAX_UNANSWERED_COMMANDS = 1024

# A connection that dies younger than this doesn't reset the back-off.
_HEALTHY_CONNECTION_S = 1.0

_log = logging.getLogger("cardroom_client")


class Listener(Protocol):
    """What keeps state on the stream. It is called as each frame arrives, and must not block."""

    def connected(self) -> None: ...
    def received(self, frame: ServerFrame) -> None: ...
    def ended(self, error: Exception) -> None: ...


class PlayStream:
    """A client's one stream. It opens when something first needs it."""

    def __init__(
        self,
        new_transport: Callable[[], FrameTransport],
        channel: Channel,
        session: Session,
        deadline_s: float,
        reconnect_for_s: float | None,
    ) -> None:
        self.connections = 0
        """How many times the stream has been opened: one more than its reconnects."""
        self.listeners: list[Listener] = []
        self.playing_at: set[str] = set()
        """The tables at which a turn may come at any moment, so that a stall matters."""
        self._new_transport = new_transport
        self._channel = channel
        self._session = session
        self._deadline_s = deadline_s
        self._reconnect_for_s = reconnect_for_s
        self._running: asyncio.Task[None] | None = None
        self._connection: Connection | None = None
        self._unanswered: dict[str, tuple[Command, list[asyncio.Future[Answer]]]] = {}
        self._frames: Broadcast[ServerFrame] = Broadcast()
        self._echoes = itertools.count(1)
        self._clock_offset_ms = 0.0
        self._last_break: Refusal | None = None
        self._error: Exception | None = None

    @property
    def connected(self) -> bool:
        return self._connection is not None and self._connection.welcomed

    def server_time_ms(self) -> int:
        """The server's clock, to read deadlines against."""
        return round(time.time() * 1000 + self._clock_offset_ms)

    def frames(self, *events: str, limit: int = DEFAULT_LIMIT) -> Subscription[ServerFrame]:
        """Every frame from now on, or those with one of these events. Each reconnect brings a
        "welcome"."""
        wanted = (lambda frame: frame.WhichOneof("event") in events) if events else None
        return self._frames.subscribe(limit=limit, wanted=wanted)

    async def changes(self, event: str) -> AsyncIterator[ServerFrame | None]:
        """The frames with this event, and None whenever the present state must be fetched.

        That is at the start, and after each reconnect, which may have lost frames.
        """
        await self.open()
        with self.frames(event, "welcome") as frames:
            yield None
            async for frame in frames:
                yield None if frame.HasField("welcome") else frame

    async def news(self, event: str) -> AsyncIterator[ServerFrame | None]:
        """As `changes`, for an event that is the player's news. See `CatchUp` in play.proto."""
        with self.frames(event, "catch_up") as frames:
            if self.connected:  # its first `CatchUp` may be past
                yield None
            await self.open()
            async for frame in frames:
                yield None if frame.HasField("catch_up") else frame

    async def open(self) -> None:
        """Return once the stream is up."""
        self._start()
        if not self.connected:
            with self.frames("welcome") as welcomes:
                async with self._in_time():
                    await anext(welcomes)

    def reconnect(self) -> None:
        """Drop the connection and make a new one, as after a change of network."""
        if self._connection is not None:
            self._channel.renew()
            self._connection.drop("The client asked to reconnect.")

    async def ping(self) -> float:
        """The round trip in seconds. The gateway has then read all that was sent before."""
        await self.open()
        echo = next(self._echoes)
        with self.frames("pong", "welcome") as frames:
            async with self._in_time():
                sent_at = self._send_ping(echo)
                while (frame := await anext(frames)).pong.echo != echo:
                    if frame.HasField("welcome"):
                        sent_at = self._send_ping(echo)
        return time.monotonic() - sent_at

    def post(self, command: Command) -> asyncio.Future[Answer]:
        """Send a command at once, and again after each reconnect until the future is done.

        A command with no id is given one.
        """
        self._start()
        if len(self._unanswered) >= MAX_UNANSWERED_COMMANDS:
            raise Refusal(Reason.OVERLOADED, f"{MAX_UNANSWERED_COMMANDS} commands await an answer.")
        command.id = command_id = command.id or new_key()
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._unanswered.setdefault(command_id, (command, []))[1].append(answer)
        answer.add_done_callback(lambda _: self._forget(command_id, answer))
        self.send_frame(ClientFrame(command=command))
        return answer

    async def send(self, command: Command, deadline_s: float | None = None) -> Answer:
        """A command's first answer, whether it accepts or refuses."""
        async with self._in_time(deadline_s):
            return await self.post(command)

    async def settle(self, command: Command) -> Answer:
        """A command's final answer. It is resent, with its id, while a refusal is retryable."""

        async def attempt(left_s: float) -> Answer:
            answer = await self.send(command, left_s)
            if answer.HasField("refusal"):
                refusal = Refusal.from_message(answer.refusal)
                if refusal.retryable:
                    raise refusal
            return answer

        return await retrying(attempt, self._deadline_s)

    def send_frame(self, frame: ClientFrame) -> None:
        """Send a frame if the stream is up. It is not sent again."""
        if self._connection is not None and self._connection.welcomed:
            self._connection.send(frame)

    def fail(self, error: Exception) -> None:
        """End the stream for good. All who wait on it get the error."""
        if self._error is not None:
            return
        self._error = error
        if self._running is not None:
            self._running.cancel()
        for _, answers in list(self._unanswered.values()):
            for answer in answers:
                if not answer.done():
                    answer.set_exception(error)
                    answer.exception()  # nobody is obliged to await what they post
        for listener in self.listeners:
            listener.ended(error)
        self._frames.close(error)

    async def close(self) -> None:
        self.fail(Closed("The client is closed."))
        if self._running is not None:
            await asyncio.wait([self._running])

    def _start(self) -> None:
        if self._error is not None:
            raise self._error
        if self._running is None:
            self._running = asyncio.create_task(self._run(), name="cardroom play stream")

    async def _run(self) -> None:
        try:
            await self._keep_connected()
        except Exception as error:
            self.fail(error)

    async def _keep_connected(self) -> None:
        failures, down_since, token_was_refused = 0, time.monotonic(), False
        while True:
            began_at, connections = time.monotonic(), self.connections
            token, refusal = await self._connect_once()
            if self.connections > connections:
                down_since, token_was_refused = time.monotonic(), False
                failures = 0 if down_since - began_at >= _HEALTHY_CONNECTION_S else failures
            if token and self._session.refused(token, refusal) and not token_was_refused:
                token_was_refused = True
                continue
            down_s = time.monotonic() - down_since
            out_of_time = self._reconnect_for_s is not None and down_s >= self._reconnect_for_s
            if out_of_time or not (refusal.retryable or refusal.reason == Reason.TOKEN_EXPIRED):
                raise refusal
            _log.info("The play stream broke, and will reconnect: %s", refusal)
            self._last_break = refusal
            await asyncio.sleep(delay_s(failures, refusal))
            failures += 1

    async def _connect_once(self) -> tuple[str, Refusal]:
        """The token that was used, if one could be had, and why the attempt ended."""
        try:
            token = await self._session.token(LONGEST_ATTEMPT_S)
        except Refusal as refusal:
            return "", refusal
        connection = Connection(self._new_transport(), self._receive, self._urgency)
        self._connection = connection
        try:
            return token, await connection.run(token)
        finally:
            self._connection = None
            if connection.went_silent:  # then so has the other connection, most likely
                self._channel.renew(grace_s=0)

    def _urgency(self) -> Urgency:
        if self._unanswered:
            return Urgency.AWAITING_ANSWER
        return Urgency.PLAYING if self.playing_at else Urgency.IDLE

    def _receive(self, frame: ServerFrame) -> None:
        if frame.HasField("welcome"):
            self._welcomed(frame.welcome.server_time_ms)
        elif frame.pong.server_time_ms:
            self._set_clock(frame.pong.server_time_ms)
        for listener in self.listeners:
            listener.received(frame)
        self._frames.publish(frame)
        if frame.HasField("answer") and frame.answer.command_id in self._unanswered:
            # One answer to each time that the command was sent.
            _, answers = self._unanswered[frame.answer.command_id]
            if waiting := next((each for each in answers if not each.done()), None):
                waiting.set_result(frame.answer)

    def _welcomed(self, server_time_ms: int) -> None:
        self.connections += 1
        self._last_break = None
        self._set_clock(server_time_ms)
        unanswered = [
            command
            for command, answers in self._unanswered.values()
            for answer in answers
            if not answer.done()
        ]
        # Watches go first, so that the updates which a command causes are not missed.
        for listener in self.listeners:
            listener.connected()
        for command in unanswered:
            self.send_frame(ClientFrame(command=command))

    def _forget(self, command_id: str, answer: asyncio.Future[Answer]) -> None:
        _, answers = self._unanswered[command_id]
        answers.remove(answer)
        if not answers:
            del self._unanswered[command_id]

    def _send_ping(self, echo: int) -> float:
        self.send_frame(ClientFrame(ping=Ping(echo=echo)))
        return time.monotonic()

    def _set_clock(self, server_time_ms: int) -> None:
        self._clock_offset_ms = server_time_ms - time.time() * 1000

    @asynccontextmanager
    async def _in_time(self, deadline_s: float | None = None) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._deadline_s if deadline_s is None else deadline_s):
                yield
        except TimeoutError:
            late = Refusal(Reason.UNAVAILABLE, "The server did not answer in time.")
            raise self._last_break or late from None
