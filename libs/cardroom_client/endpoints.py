"""Where a server is: from one HOST:PORT to the addresses of both its ports."""

import asyncio
import http.client
import json
import os
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlsplit

from cardroom_client.errors import ServerNotFound

DEFAULT_PORT = 8080

_PROBE_TIMEOUT_S = 5.0
_MAX_INFO_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class Endpoints:
    """A gateway's two ports, each as HOST:PORT. Only a WebSocket needs `http`."""

    grpc: str
    http: str | None = None


def local_target() -> str:
    """Where `cardroom up` listens on this machine."""
    return f"127.0.0.1:{os.environ.get('CARDROOM_PORT') or DEFAULT_PORT}"


async def discover(target: str) -> Endpoints:
    """The endpoints behind a HOST:PORT, which may name the HTTP port or the gRPC port."""
    host, port = _split(target)
    grpc_port = await asyncio.to_thread(_ask_for_grpc_port, host, port)
    if grpc_port is None:
        return Endpoints(grpc=_join(host, port))
    return Endpoints(grpc=_join(host, grpc_port), http=_join(host, port))


def _split(target: str) -> tuple[str, int]:
    try:
        parts = urlsplit(target if "://" in target else f"http://{target}")
        if parts.scheme == "http" and parts.hostname and parts.port and parts.path in ("", "/"):
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise ValueError(f"{target!r} is not HOST:PORT, such as 127.0.0.1:{DEFAULT_PORT}")


def _join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _ask_for_grpc_port(host: str, port: int) -> int | None:
    """None if the port doesn't speak HTTP/1, as a gRPC port doesn't."""
    address = _join(host, port)
    with closing(http.client.HTTPConnection(host, port, timeout=_PROBE_TIMEOUT_S)) as connection:
        try:
            connection.connect()
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ServerNotFound(f"Nothing answers at {address}: {cause}.") from error
        try:
            connection.request("GET", "/v1/info")
            body = connection.getresponse().read(_MAX_INFO_BYTES)
        except (OSError, http.client.HTTPException):
            return None
    try:
        return int(json.loads(body)["grpc_port"])
    except (ValueError, LookupError, TypeError):
        raise ServerNotFound(f"What answers at {address} is not a Cardroom server.") from None
