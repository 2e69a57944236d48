"""One connection of the play stream, from its hello until it breaks, goes silent or is closed."""

import asyncio
from collections.abc import Callable

from google.protobuf.message import DecodeError

from cardroom_client.rpc.channel import LONGEST_ATTEMPT_S
from cardroom_client.stream.heartbeat import Heartbeat, Urgency
from cardroom_client.stream.transports import FrameTransport
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import ClientFrame, Hello, Ping, ServerFrame

_DEFAULT_HEARTBEAT_MS = 10_000
_HEARTBEAT = ClientFrame(ping=Ping()).SerializeToString()


class Connection:
    def __init__(
        self,
        transport: FrameTransport,
        on_frame: Callable[[ServerFrame], None],
        urgency: Callable[[], Urgency],
    ) -> None:
        self.welcomed = False
        self.went_silent = False
        self._transport = transport
        self._on_frame = on_frame
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[BaseException] = self._loop.create_future()
        self._urgency = urgency
        self._began_at = self._loop.time()
        self._welcome_timer = self._loop.call_later(LONGEST_ATTEMPT_S, self._stall)
        self._heartbeat: Heartbeat | None = None

    async def run(self, token: str) -> Refusal:
        """Carry frames, and say why that ended."""
        self.send(ClientFrame(hello=Hello(access_token=token, wants_news=True)))
        carrying = asyncio.create_task(self._transport.run(self._receive))
        carrying.add_done_callback(self._transport_ended)
        try:
            cause = await self._ended
        finally:
            self._welcome_timer.cancel()
            if self._heartbeat is not None:
                self._heartbeat.stop()
            carrying.cancel()
            await asyncio.wait([carrying])
        if isinstance(cause, Refusal):
            return cause
        raise cause

    def send(self, frame: ClientFrame) -> None:
        self._transport.send(frame.SerializeToString())
        if self._heartbeat is not None:
            self._heartbeat.sent()

    def drop(self, why: str) -> None:
        self._end(Refusal(Reason.UNAVAILABLE, why, retry_after_ms=0))

    def _end(self, cause: BaseException) -> None:
        if not self._ended.done():
            self._ended.set_result(cause)

    def _transport_ended(self, carrying: asyncio.Task[None]) -> None:
        if not carrying.cancelled() and (error := carrying.exception()):
            self._end(error)
        self.drop("The connection ended.")

    def _receive(self, data: bytes) -> None:
        if self._ended.done():
            return
        try:
            frame = ServerFrame.FromString(data)
        except DecodeError:
            self.drop("The server sent a frame that can't be read.")
            return
        if frame.HasField("welcome") and not self.welcomed:
            self._welcome(frame.welcome.heartbeat_ms or _DEFAULT_HEARTBEAT_MS)
        try:
            self._on_frame(frame)
        except Exception as error:  # a WebSocket would only log it
            self._end(error)
        # After the frame has been applied, since it may have raised the urgency.
        if self._heartbeat is not None:
            self._heartbeat.heard()
        if frame.HasField("goodbye"):
            self._end(Refusal.from_message(frame.goodbye))

    def _welcome(self, heartbeat_ms: int) -> None:
        self.welcomed = True
        self._welcome_timer.cancel()
        self._heartbeat = Heartbeat(
            self._loop,
            period_s=heartbeat_ms / 1000,
            round_trip_s=self._loop.time() - self._began_at,
            urgency=self._urgency,
            ping=lambda: self._transport.send(_HEARTBEAT),
            on_stall=self._stall,
        )

    def _stall(self) -> None:
        self.went_silent = True
        self.drop("The server has gone silent.")
