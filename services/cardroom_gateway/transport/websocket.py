"""The play stream over WebSocket. uvicorn hands each upgrade to picows, which is twice as cheap."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

import picows
from picows.picows import WSProtocol  # type: ignore[attr-defined]

from cardroom_gateway.limits.addresses import FORWARDED_FOR, Addresses
from cardroom_gateway.metrics import CONNECTIONS, WEBSOCKET_FRAMES
from cardroom_gateway.session.play_stream import PlayStream
from cardroom_gateway.session.streams import Streams
from cardroom_gateway.transport import json_frames
from cardroom_gateway.transport.http.origins import Origins
from cardroom_gateway.transport.socket_reader import SocketReader
from cardroom_proto.refusals import Refusal, invalid
from cardroom_runtime.http.refusals import connect_error
from cardroom_runtime.rpc.headers import joined

PATH = "/v1/play"
READ_BUFFER_BYTES = 2 * 1024
FAREWELL_S = 1.0

_BINARY, _TEXT = picows.WSMsgType.BINARY, picows.WSMsgType.TEXT
_OPEN = CONNECTIONS.labels("websocket")


class _LibraryLog(logging.LoggerAdapter[logging.Logger]):
    """An adapter, as picows would make a child of a plain logger for each connection."""

    def error(self, *_args: object, **_kwargs: object) -> None:
        """Its errors are a client's broken frames. Our own faults come through `exception`."""

    info = error


_library_log = _LibraryLog(logging.getLogger("picows"))


class _Upgrade(WSProtocol):  # type: ignore[misc]
    __slots__ = ("_connection", "_reader")

    def __init__(self, reader: SocketReader, **options: Any) -> None:
        super().__init__(**options)
        self._reader = reader

    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self._connection = transport
        self._reader.add(transport, self)

    def connection_lost(self, error: Exception | None) -> None:
        self._reader.remove(self._connection)
        super().connection_lost(error)

    def data_received(self, data: bytes) -> None:
        """uvicorn passes on the request that it has read. The rest goes straight to the buffer."""
        while data:
            buffer = self.get_buffer(len(data))
            size = min(len(buffer), len(data))
            buffer[:size], data = data[:size], data[size:]
            self.buffer_updated(size)


def upgrade_protocol(
    streams: Streams, addresses: Addresses, origins: Origins, reader: SocketReader
) -> Callable[..., Any]:
    """What uvicorn takes as `ws=`."""

    def listener(request: picows.WSUpgradeRequest) -> Any:
        if request.path.partition(b"?")[0] != PATH.encode():
            return None
        headers = joined((name.lower(), value) for name, value in request.headers.items())
        try:
            origins.check(headers)
        except Refusal as refusal:
            error = connect_error(refusal)
            response = picows.WSUpgradeResponse.create_error_response(
                error.status, error.body, {"Content-Type": error.content_type}
            )
            return picows.WSUpgradeResponseWithListener(response, None)
        return _Listener(streams, addresses, headers.get(FORWARDED_FOR, ""))

    def protocol(**_uvicorn_state: object) -> Any:
        return _Upgrade(
            reader,
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=listener,
            logger=_library_log,
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,  # the whole request has been read
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=picows.WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,  # pings count toward the rate
            # Room to read a frame that is somewhat too large, and refuse it by name.
            max_frame_size=4 * streams.max_frame_bytes,
            extra_headers=None,
            read_buffer_init_size=READ_BUFFER_BYTES,
        )

    return protocol


class _Listener(picows.WSListener):
    __slots__ = (
        "_addresses",
        "_connection",
        "_forwarded_for",
        "_fragments",
        "_kind",
        "_socket",
        "_stream",
        "_streams",
        "_usual_kind",
    )

    _socket: picows.WSTransport
    _connection: asyncio.Transport
    _stream: PlayStream

    def __init__(self, streams: Streams, addresses: Addresses, forwarded_for: str) -> None:
        self._streams = streams
        self._addresses = addresses
        self._forwarded_for = forwarded_for
        self._fragments: bytes | None = None
        self._kind = _BINARY  # of all the stream's messages. The first may change it
        self._usual_kind: picows.WSMsgType | None = _BINARY  # what goes straight to the stream

    def on_ws_connected(self, transport: picows.WSTransport) -> None:
        _OPEN.inc()
        self._socket, self._connection = transport, transport.underlying_transport
        self._stream = PlayStream(self._streams, self)
        self._connection.set_write_buffer_limits(high=self._streams.settings.max_unsent_bytes)
        peer = self._connection.get_extra_info("peername") or ("",)
        self._streams.admit(self._stream, self._addresses.of_client(peer[0], self._forwarded_for))
        # picows would keep these for the life of the connection.
        transport.request.headers.clear()
        transport.response.headers.clear()
        self._forwarded_for = ""

    def on_ws_frame(self, transport: picows.WSTransport, frame: picows.WSFrame) -> None:
        if frame.msg_type == self._usual_kind and frame.fin and self._fragments is None:
            WEBSOCKET_FRAMES.received += 1
            self._stream.receive(frame.get_payload_as_bytes())
        elif frame.msg_type in (_TEXT, _BINARY, picows.WSMsgType.CONTINUATION):
            try:
                self._on_part(frame)
            except Refusal as refusal:
                self._stream.say_goodbye(refusal)
        else:
            self._on_control_frame(frame)

    def _on_control_frame(self, frame: picows.WSFrame) -> None:
        self._stream.count_frame(monotonic())
        if frame.msg_type == picows.WSMsgType.CLOSE:
            self._stream.end()
            self._hang_up(picows.WSCloseCode.OK, b"")
        elif frame.msg_type == picows.WSMsgType.PING and not self._connection.is_closing():
            self._socket.send_pong(frame.get_payload_as_bytes())

    def _on_part(self, frame: picows.WSFrame) -> None:
        """A fragment of a message, or the whole of one that is not binary."""
        is_first = frame.msg_type != picows.WSMsgType.CONTINUATION
        if is_first != (self._fragments is None):
            raise invalid("frame", "has its fragments out of order")
        if is_first and frame.msg_type != self._kind:
            self._change_to_json()
        data, self._fragments = (self._fragments or b"") + frame.get_payload_as_bytes(), None
        most_bytes = self._streams.max_frame_bytes
        if not frame.fin and len(data) <= most_bytes:
            self._fragments = data
            self._stream.count_frame(monotonic())  # the stream counts the last fragment
        elif not self._connection.is_closing():
            WEBSOCKET_FRAMES.received += 1
            is_json = self._kind == _TEXT
            self._stream.receive(json_frames.read_frame(data, most_bytes) if is_json else data)

    def _change_to_json(self) -> None:
        if self._stream.identity is not None:
            kind = "text" if self._kind == _TEXT else "binary"
            raise invalid("frame", f"must be a {kind} message, as the stream's first was")
        self._kind, self._usual_kind = _TEXT, None
        self._stream.change_transport(_JsonTransport(self))

    def pause_writing(self) -> None:
        """The event loop calls this once `max_unsent_bytes` are waiting."""
        self._stream.drop_for_not_reading()

    def resume_writing(self) -> None:
        pass

    def on_ws_disconnected(self, transport: picows.WSTransport) -> None:
        _OPEN.dec()
        self._streams.release(self._stream)
        del self._stream  # or the two would wait for the cycle collector

    def write(self, frame: bytes) -> None:
        # picows writes straight to the descriptor, which may be another client's once it is closed.
        if not self._connection.is_closing():
            WEBSOCKET_FRAMES.sent += 1
            self._socket.send(_BINARY, frame)

    def write_text(self, text: bytes) -> None:
        if not self._connection.is_closing():
            WEBSOCKET_FRAMES.sent += 1
            self._socket.send(_TEXT, text)

    def close(self, goodbye: bytes, refusal: Refusal) -> None:
        self.write(goodbye)
        self.close_for(refusal)

    def close_for(self, refusal: Refusal) -> None:
        codes = picows.WSCloseCode
        code = codes.TRY_AGAIN_LATER if refusal.retryable else codes.POLICY_VIOLATION
        self._hang_up(code, refusal.reason.encode())

    def _hang_up(self, code: picows.WSCloseCode, reason: bytes) -> None:
        if not self._connection.is_closing():
            self._socket.send_close(code, reason)
            self._socket.disconnect()
            asyncio.get_running_loop().call_later(FAREWELL_S, self._connection.abort)


class _JsonTransport:
    """Stands between a JSON stream and its socket, so that binary streams pay nothing for JSON."""

    __slots__ = ("_listener",)

    def __init__(self, listener: _Listener) -> None:
        self._listener = listener

    def write(self, frame: bytes) -> None:
        self._listener.write_text(json_frames.write_frame(frame))

    def close(self, goodbye: bytes, refusal: Refusal) -> None:
        self.write(goodbye)
        self._listener.close_for(refusal)
