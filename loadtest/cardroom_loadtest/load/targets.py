"""From what `--target` names to a gateway's two ports."""

import asyncio
import json
import ssl
from contextlib import closing
from dataclasses import replace
from http.client import HTTPException, HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

from cardroom_client.endpoints import discover
from cardroom_client.errors import ServerNotFound
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.plan import Gateway, Transport
from cardroom_runtime.settings import join_address

_HTTPS_PORT = 443
_TIMEOUT_S = 5.0
_MOST_INFO_BYTES = 64 * 1024


def find_gateway(
    target: str, transport: Transport, ca_file: Path | None, grpc_address: str | None
) -> Gateway:
    """`grpc_address` is for a proxy that serves gRPC elsewhere than the gateway says."""
    try:
        gateway = _with_tls(target, ca_file) if target.startswith("https://") else _plain(target)
    except (ServerNotFound, ValueError) as error:
        raise LoadTestError(f"{str(error).rstrip('.')}.") from None
    if gateway.http is None and transport is Transport.WS:
        raise LoadTestError(
            f"{target} does not answer plain HTTP. Name the room's HTTP port, after https:// if "
            "it speaks TLS."
        )
    return replace(gateway, grpc=grpc_address or gateway.grpc)


def _plain(target: str) -> Gateway:
    found = asyncio.run(discover(target))
    return Gateway(found.grpc, found.http)


def _with_tls(target: str, ca_file: Path | None) -> Gateway:
    parts = urlsplit(target)
    if not parts.hostname or parts.path not in ("", "/"):
        raise ValueError(f"{target!r} is not https://HOST or https://HOST:PORT")
    host, port = parts.hostname, parts.port or _HTTPS_PORT
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except OSError:
        raise ValueError(f"{ca_file} holds no certificate in PEM form") from None
    try:
        with closing(HTTPSConnection(host, port, timeout=_TIMEOUT_S, context=context)) as server:
            server.request("GET", "/v1/info")
            grpc_port = int(json.loads(server.getresponse().read(_MOST_INFO_BYTES))["grpc_port"])
    except ssl.SSLCertVerificationError as error:
        cause = error.verify_message.rstrip(".")
        raise ServerNotFound(
            f"The certificate of {target} is not trusted: {cause}. --ca-file names its authority"
        ) from None
    except (OSError, HTTPException) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ServerNotFound(f"Nothing answers at {target}: {cause}") from None
    except (ValueError, LookupError, TypeError):
        raise ServerNotFound(f"What answers at {target} is not a Cardroom server") from None
    return Gateway(join_address(host, grpc_port), join_address(host, port), True, ca_file)
