"""Asks a process, briefly, whether it is serving."""

import socket
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

PROBE_TIMEOUT_S = 1.0


@dataclass(frozen=True, slots=True)
class HealthProbe:
    """Asks on the metrics port, which needs no certificate whatever the other ports speak."""

    metrics_address: str

    def __call__(self) -> bool:
        """Whether it is ready for calls."""
        return self._get("/readyz")[0] == HTTPStatus.OK

    def is_alive(self) -> bool:
        """It may be alive and not ready, as while its database is down."""
        return self._get("/livez")[0] == HTTPStatus.OK

    def misses_any(self, addresses: Iterable[str]) -> bool:
        """Whether it has failed to connect to one of these, and has not yet succeeded."""
        _status, text = self._get("/peerz")
        return not set(text.replace(", ", " ").split()).isdisjoint(addresses)

    def _get(self, path: str) -> tuple[int | None, str]:
        try:
            with closing(HTTPConnection(self.metrics_address, timeout=PROBE_TIMEOUT_S)) as port:
                port.request("GET", path)
                response = port.getresponse()
                return response.status, response.read().decode()
        except (OSError, HTTPException):
            return None, ""


def nats_greets(host: str, port: int) -> bool:
    try:
        with socket.create_connection((host, port), PROBE_TIMEOUT_S) as connection:
            return connection.recv(4096).startswith(b"INFO")
    except OSError:
        return False
