"""Asks a process, briefly, whether it is serving."""

import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

import grpc
from grpc_health.v1 import health_pb2

from cardroom_runtime.health import LIVENESS

PROBE_TIMEOUT_S = 1.0

_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    # Or it would share another channel's connection, and its wait to reconnect.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 100),
)


class HealthProbe:
    def __init__(self, address: str) -> None:
        self._channel = grpc.insecure_channel(address, _OPTIONS)
        self._check = self._channel.unary_unary(
            "/grpc.health.v1.Health/Check",
            health_pb2.HealthCheckRequest.SerializeToString,
            health_pb2.HealthCheckResponse.FromString,
        )

    def __call__(self) -> bool:
        """Whether it is ready for calls."""
        return self._ask("")

    def is_alive(self) -> bool:
        """It may be alive and not ready, as while its database is down."""
        return self._ask(LIVENESS)

    def _ask(self, check: str) -> bool:
        request = health_pb2.HealthCheckRequest(service=check)
        try:
            reply = self._check(request, timeout=PROBE_TIMEOUT_S)
        except grpc.RpcError:
            return False
        return bool(reply.status == health_pb2.HealthCheckResponse.SERVING)

    def close(self) -> None:
        self._channel.close()


def gateway_admits_players(host: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(host, port, timeout=PROBE_TIMEOUT_S)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def nats_greets(host: str, port: int) -> bool:
    try:
        with socket.create_connection((host, port), PROBE_TIMEOUT_S) as connection:
            return connection.recv(4096).startswith(b"INFO")
    except OSError:
        return False
