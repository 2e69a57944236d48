"""A play stream's connection, as callbacks with no task behind them."""

import asyncio
import logging
import ssl
from functools import cache
from typing import Protocol

import picows

from cardroom_client.rpc.endpoints import Endpoints, Tls
from cardroom_loadtest.load.generator.grpc_stream import GrpcStream
from cardroom_loadtest.load.plan import Transport

CONNECT_TIMEOUT_S = 30.0

_READ_BUFFER_BYTES = 2 * 1024
_BINARY = picows.WSMsgType.BINARY
# An adapter, as picows would make a child of a plain logger for each connection.
_library_log = logging.LoggerAdapter(logging.getLogger("picows"))


class Listener(Protocol):
    def on_frame(self, data: bytes) -> None: ...
    def on_break(self) -> None: ...


class Connection(Protocol):
    def send(self, frame: bytes) -> None: ...

    def close(self) -> None:
        """Drop the connection at once. The listener hears no more."""


async def connect(gateway: Endpoints, transport: Transport, listener: Listener) -> Connection:
    """Raises `OSError`."""
    context = _tls_context(gateway.tls, transport) if gateway.tls else None
    async with asyncio.timeout(CONNECT_TIMEOUT_S):
        if transport is Transport.GRPC:
            host, _, port = gateway.grpc.rpartition(":")
            stream = GrpcStream(gateway.grpc, bool(context), listener.on_frame, listener.on_break)
            loop = asyncio.get_running_loop()
            await loop.create_connection(lambda: stream, host.strip("[]"), int(port), ssl=context)
            return stream
        socket = _WebSocket(listener)
        try:
            await picows.ws_connect(
                lambda: socket,
                f"{'wss' if gateway.tls else 'ws'}://{gateway.http}/v1/play",
                ssl_context=context,
                logger_name=_library_log,
                websocket_handshake_timeout=CONNECT_TIMEOUT_S,
                max_redirects=0,
                read_buffer_init_size=_READ_BUFFER_BYTES,
                use_aiofastnet=False,  # uvloop's own connections are cheaper to open
            )
        except picows.WSError as error:
            raise ConnectionError(str(error)) from None
        return socket


@cache
def _tls_context(tls: Tls, transport: Transport) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=tls.ca_file)
    context.set_alpn_protocols(["h2" if transport is Transport.GRPC else "http/1.1"])
    return context


class _WebSocket(picows.WSListener):
    _socket: picows.WSTransport

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._open = False
        self._fragments = b""

    def send(self, frame: bytes) -> None:
        if self._open:
            self._socket.send(_BINARY, frame)

    def close(self) -> None:
        if self._open:
            self._open = False
            self._socket.disconnect(graceful=False)

    def on_ws_connected(self, transport: picows.WSTransport) -> None:
        self._socket, self._open = transport, True

    def on_ws_frame(self, transport: picows.WSTransport, frame: picows.WSFrame) -> None:
        if not self._open:
            return
        kind = frame.msg_type
        if kind is _BINARY and frame.fin:
            self._listener.on_frame(frame.get_payload_as_bytes())
        elif kind in (_BINARY, picows.WSMsgType.CONTINUATION):  # a proxy may split a message
            self._fragments += frame.get_payload_as_bytes()
            if frame.fin:
                message, self._fragments = self._fragments, b""
                self._listener.on_frame(message)
        elif kind is picows.WSMsgType.CLOSE:
            transport.disconnect(graceful=False)

    def on_ws_disconnected(self, transport: picows.WSTransport) -> None:
        if self._open:
            self._open = False
            self._listener.on_break()
