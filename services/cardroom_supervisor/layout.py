"""Which processes a room has, and the ports of each."""

import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from cardroom_room.topology import BACKENDS, BACKOFFICE, GATEWAY
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.settings import StackSettings

NATS = "nats"

_LAST_PORT = 65_535


@dataclass(frozen=True, slots=True)
class Replica:
    name: str
    service: str
    grpc_port: int
    metrics_port: int
    http_port: int | None = None  # only a gateway has one
    server_api_port: int | None = None  # a backoffice's, for HTTP; the next is for gRPC


@dataclass(frozen=True, slots=True)
class NatsNode:
    name: str
    port: int
    route_port: int | None  # where the others of a cluster reach it


class Layout:
    """The first process of each service has its usual ports, and the others' come after those."""

    def __init__(self, settings: StackSettings) -> None:
        _check(settings)
        ports = (p for p in count(settings.first_spare_port) if p not in settings.fixed_ports)
        # Gateways first, so that their ports don't depend on how many there are of anything else.
        self.replicas = [
            replica
            for service in settings.service_names()
            for replica in _replicas(settings, service, ports)
        ]
        self.nats_nodes = [] if settings.nats_url else list(_nats_nodes(settings, ports))
        self.ports = range(settings.port, next(ports))
        if self.ports[-1] > _LAST_PORT:
            raise StartupError(
                f"This room needs {len(self.ports)} ports, which don't fit from {settings.port} "
                "on; choose a lower --port."
            )

    def replicas_of(self, service: str) -> list[Replica]:
        return [replica for replica in self.replicas if replica.service == service]


def reachable(host: str) -> str:
    """Where to find, on this machine, what listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def any_of(addresses: Sequence[str]) -> str:
    """One gRPC target that leads to all of these."""
    if len(addresses) == 1:
        return addresses[0]
    places = [_with_ip(address) for address in addresses]  # the schemes take no names
    return f"{'ipv6' if places[0].startswith('[') else 'ipv4'}:{','.join(places)}"


def _with_ip(address: str) -> str:
    host, _, port = address.rpartition(":")
    try:
        return address if ":" in host else f"{socket.gethostbyname(host)}:{port}"
    except OSError as error:
        raise StartupError(f"Can't find the address of {host}: {error.strerror}.") from None


def _check(settings: StackSettings) -> None:
    for flag, wanted in (("--hosts", settings.hosts_per_game), ("--replicas", settings.replicas)):
        if wanted > 1 and settings.database_url is None:
            raise StartupError(
                f"{flag} {wanted} needs PostgreSQL (the database_url setting): "
                "a SQLite file serves one process."
            )
    if settings.nats_nodes > 1 and settings.nats_url:
        raise StartupError(
            f"--nats-nodes {settings.nats_nodes} starts a cluster, but nats_url names servers "
            "that run elsewhere; drop one of the two."
        )


def _replicas(settings: StackSettings, service: str, ports: Iterator[int]) -> Iterator[Replica]:
    usual = (settings.usual_grpc_port(service), settings.usual_metrics_port(service))
    is_gateway, is_backoffice = service == GATEWAY, service == BACKOFFICE
    http_port = settings.port if is_gateway else None
    api_port = settings.server_api_http_port if is_backoffice else None
    yield Replica(service, service, *usual, http_port, api_port)
    if is_gateway:
        wanted = settings.gateways
    else:
        wanted = settings.replicas if service in BACKENDS else settings.hosts_per_game
    for number in range(2, wanted + 1):
        http_port = next(ports) if is_gateway else None
        api_port = _first_of_two(ports) if is_backoffice else None
        yield Replica(f"{service}-{number}", service, next(ports), next(ports), http_port, api_port)


def _first_of_two(ports: Iterator[int]) -> int:
    """Takes two ports that are next to each other."""
    return next(first for first, second in pairwise(ports) if second == first + 1)


def _nats_nodes(settings: StackSettings, ports: Iterator[int]) -> Iterator[NatsNode]:
    yield NatsNode(NATS, settings.nats_port, next(ports) if settings.nats_nodes > 1 else None)
    for number in range(2, settings.nats_nodes + 1):
        yield NatsNode(f"{NATS}-{number}", next(ports), next(ports))
