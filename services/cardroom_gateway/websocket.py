"""The play stream over WebSocket. uvicorn hands each upgrade to picows, which is twice as cheap."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import picows
from picows.picows import WSProtocol  # type: ignore[attr-defined]

from cardroom_gateway.play_stream import MAX_FRAME_BYTES, PlayStream
from cardroom_gateway.streams import Streams
from cardroom_proto.refusals import Refusal, invalid

PATH = "/v1/play"
READ_BUFFER_BYTES = 2 * 1024
HANDSHAKE_TIMEOUT_S = 5
FAREWELL_S = 1.0

# An adapter, as picows would make a child of a plain logger for each connection.
_library_log = logging.LoggerAdapter(logging.getLogger("picows"))


class _Upgrade(WSProtocol):  # type: ignore[misc]
    def data_received(self, data: bytes) -> None:
        """uvicorn passes on the request that it has read. The event loop fills the buffer later."""
        while data:
            buffer = self.get_buffer(len(data))
            size = min(len(buffer), len(data))
            buffer[:size], data = data[:size], data[size:]
            self.buffer_updated(size)


def upgrade_protocol(streams: Streams) -> Callable[..., Any]:
    """What uvicorn takes as `ws=`."""

    def listener(request: picows.WSUpgradeRequest) -> picows.WSListener | None:
        return _Listener(streams) if request.path.partition(b"?")[0] == PATH.encode() else None

    def protocol(**_uvicorn_state: object) -> Any:
        return _Upgrade(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=listener,
            logger=_library_log,
            disconnect_on_exception=True,
            websocket_handshake_timeout=HANDSHAKE_TIMEOUT_S,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=picows.WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=True,
            # Room to read a frame that is somewhat too large, and refuse it by name.
            max_frame_size=4 * MAX_FRAME_BYTES,
            extra_headers=None,
            read_buffer_init_size=READ_BUFFER_BYTES,
        )

    return protocol


class _Listener(picows.WSListener):
    _socket: picows.WSTransport
    _stream: PlayStream

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._fragments = b""

    def on_ws_connected(self, transport: picows.WSTransport) -> None:
        self._socket = transport
        self._stream = self._streams.open(self)

    def on_ws_frame(self, transport: picows.WSTransport, frame: picows.WSFrame) -> None:
        kind = frame.msg_type
        if kind in (picows.WSMsgType.BINARY, picows.WSMsgType.CONTINUATION):
            data, self._fragments = self._fragments + frame.get_payload_as_bytes(), b""
            if frame.fin or len(data) > MAX_FRAME_BYTES:
                self._stream.receive(data)
            else:
                self._fragments = data
        elif kind == picows.WSMsgType.TEXT:
            self._stream.say_goodbye(invalid("frame", "must be a binary message, not text"))
        elif kind == picows.WSMsgType.CLOSE:
            self._stream.end()
            self._hang_up(picows.WSCloseCode.OK, b"")

    def on_ws_disconnected(self, transport: picows.WSTransport) -> None:
        self._stream.end()

    def write(self, frame: bytes) -> None:
        if not self._socket.underlying_transport.is_closing():
            self._socket.send(picows.WSMsgType.BINARY, frame)

    def unsent_bytes(self) -> int:
        return self._socket.underlying_transport.get_write_buffer_size()

    def close(self, refusal: Refusal) -> None:
        codes = picows.WSCloseCode
        code = codes.TRY_AGAIN_LATER if refusal.retryable else codes.POLICY_VIOLATION
        self._hang_up(code, refusal.reason.encode())

    def _hang_up(self, code: picows.WSCloseCode, reason: bytes) -> None:
        connection = self._socket.underlying_transport
        if not connection.is_closing():
            self._socket.send_close(code, reason)
            self._socket.disconnect()
            asyncio.get_running_loop().call_later(FAREWELL_S, connection.abort)
