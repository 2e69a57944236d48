"""The HTTP port: what the server is, whether it is up, and the WebSocket's way in."""

import json
import socket
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

import uvicorn

from cardroom_gateway import websocket
from cardroom_gateway.streams import Streams

Send = Callable[[Mapping[str, Any]], Awaitable[None]]


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the service handles signals, for this port and the others alike


async def serve_http(listener: socket.socket, streams: Streams, grpc_port: int) -> None:
    info = {
        "name": "cardroom",
        "version": version("cardroom"),
        "grpc_port": grpc_port,
        "websocket_path": websocket.PATH,
        "games": streams.settings.games,
    }

    async def app(scope: Mapping[str, Any], _receive: object, send: Send) -> None:
        if scope["path"] in ("/", "/v1/info"):
            await _respond(send, 200, info)
        elif scope["path"] == "/healthz":
            ready = streams.sessions.known.is_set()
            await _respond(send, 200 if ready else 503, {"ready": ready})
        elif scope["path"] == websocket.PATH:
            await _respond(send, 426, {"message": "This path serves only WebSocket."})
        else:
            await _respond(send, 404, {"message": "There is nothing at this path."})

    config = uvicorn.Config(
        app,
        interface="asgi3",
        http="h11",
        ws=websocket.upgrade_protocol(streams),  # type: ignore[arg-type]
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=4096,
    )
    await _Server(config).serve([listener])


async def _respond(send: Send, status: int, body: Mapping[str, object]) -> None:
    data = json.dumps(body).encode() + b"\n"
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(data))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": data})
