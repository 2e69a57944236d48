"""The processes of one card room, and where they listen."""

import os
import signal
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from cardroom_room.topology import BACKOFFICE, GATEWAY, table_service
from cardroom_runtime.config.process_settings import join_address
from cardroom_runtime.config.startup import listen_on
from cardroom_runtime.config.tls import internal_context
from cardroom_supervisor.layout import NATS, Layout, NatsNode, Replica, any_of, reachable
from cardroom_supervisor.processes.forking import RUN_MODULE, AnyForker
from cardroom_supervisor.processes.namespaces import Machine
from cardroom_supervisor.processes.probes import HealthProbe, nats_greets
from cardroom_supervisor.processes.process import Process, stop_all, wait_until_serving
from cardroom_supervisor.processes.process_group import ProcessGroup
from cardroom_supervisor.servers.nats_server import find_nats_server, write_nats_config
from cardroom_supervisor.settings import StackSettings, as_variables

PLAY_PATH = "/v1/play"

_REACH_TIMEOUT_S = 3.0  # several of a channel's attempts to connect
_POLL_S = 0.02

# Given a process's name and address, says where the others are to dial it. For proxies.
Proxy = Callable[[str, str], str]
# Given a process's name, says where it is to run. For a room that is spread over a network.
Machines = Callable[[str], Machine]


def direct(_name: str, address: str) -> str:
    return address


@dataclass(frozen=True, slots=True)
class GatewayAddresses:
    name: str
    http_url: str
    grpc_address: str
    ws_url: str

    @property
    def http_address(self) -> str:
        return self.http_url.partition("://")[2]


@dataclass(frozen=True, slots=True)
class ServerApiAddresses:
    name: str
    http_url: str
    grpc_address: str


class Room:
    """Leaving its `with` block stops every process. So does our own death, by any means."""

    def __init__(
        self,
        settings: StackSettings,
        environment: Mapping[str, str],
        proxy: Proxy = direct,
        forker: AnyForker | None = None,
        machines: Machines | None = None,
    ) -> None:
        """The services read `environment`, which must give them these same settings."""
        self.settings = settings
        self._machines = machines
        self.layout = Layout(settings)
        self.processes: dict[str, Process] = {}
        self.log_dir = settings.data_dir / "logs"
        self.gateways = [
            _addresses_of(gateway, self._settings_of(gateway.name))
            for gateway in self.layout.replicas_of(GATEWAY)
        ]
        self.grpc_address = self.gateways[0].grpc_address
        self.http_url = self.gateways[0].http_url
        self.ws_url = self.gateways[0].ws_url
        self.server_apis = [
            _server_api_of(backoffice, settings)
            for backoffice in self.layout.replicas_of(BACKOFFICE)
        ]
        ports = {r.name: r.grpc_port for r in self.layout.replicas if r.service != GATEWAY}
        ports |= {node.name: node.port for node in self.layout.nats_nodes}
        self._dialled = {
            name: proxy(name, self._settings_of(name).local_address(port))
            for name, port in ports.items()
        }
        peer_settings = self._peer_settings(settings)
        self.settings = settings.model_copy(update=peer_settings)
        self._environment = {**environment, **as_variables(peer_settings)}
        self._forker = forker
        self._nats_tls = internal_context(settings)
        self._on_exit = ExitStack()

    def _peer_settings(self, settings: StackSettings) -> dict[str, Any]:
        """The settings by which every process finds the others."""
        addresses = {
            service: any_of([self._dialled[r.name] for r in self.layout.replicas_of(service)])
            for service in settings.service_names()
            if service != GATEWAY
        }
        own_nats = ",".join(f"nats://{self._dialled[n.name]}" for n in self.layout.nats_nodes)
        return {
            "games": settings.games,
            "retired_games": settings.retired_games,
            "addresses": addresses | settings.addresses,
            "nats_url": settings.nats_url or own_nats,
        }

    def __enter__(self) -> Self:
        self.settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.log_dir.mkdir(exist_ok=True)
        self._group = ProcessGroup()
        self._on_exit.callback(self._group.close)
        return self

    def __exit__(self, *_exception: object) -> None:
        with self._on_exit:
            # The edge first and the bus last, so that nothing loses what it is still using.
            processes = self.processes.values()
            services = self.settings.service_names()
            stop_all(process for process in processes if process.service == GATEWAY)
            stop_all(process for process in processes if process.service in services)
            stop_all(processes)

    def start(self, services: Iterable[str]) -> None:
        """Start NATS, unless the settings name one, and these services. Returns once all serve."""
        replicas = [replica for service in services for replica in self.layout.replicas_of(service)]
        self._check_ports(replicas)
        wait_until_serving([self._start_nats(node) for node in self.layout.nats_nodes])
        started = [self._start_replica(replica) for replica in replicas]
        wait_until_serving(started)
        self.wait_until_reached(started)

    def wait_until_reached(self, started: Iterable[Process]) -> None:
        """A service that dialled one of these too early refuses calls until it dials again."""
        addresses = {self.settings.address(p.service) for p in started if p.service != NATS}
        deadline_s = time.monotonic() + _REACH_TIMEOUT_S
        for process in list(self.processes.values()):
            if process.metrics_address and process.exit_status is None:
                probe = HealthProbe(process.metrics_address)
                while probe.misses_any(addresses) and time.monotonic() < deadline_s:
                    time.sleep(_POLL_S)

    def start_service(self, service: str, name: str | None = None, **overrides: Any) -> Process:
        """Start a service, or under another `name` and ports, a replica of it. Does not wait."""
        name = name or service
        settings = self._settings_of(name)
        games = {table_service(game): game for game in settings.served_games}
        arguments = ["table", "--game", games[service]] if service in games else [service]
        grpc_port = overrides.get("listen_port") or settings.usual_grpc_port(service)
        metrics_port = overrides.get("metrics_port") or settings.usual_metrics_port(service)
        address = join_address(reachable(_host_of(service, settings)), grpc_port)
        probe = HealthProbe(join_address(reachable(settings.internal_host), metrics_port))
        return self._start(
            Process(
                name,
                service,
                [*RUN_MODULE, "cardroom_cli", "serve", *arguments],
                {**self._environment, **as_variables(self._own_hosts(name) | overrides)},
                self._group,
                self.log_dir / f"{name}.log",
                probe,
                address,
                probe.metrics_address,
                lives=probe.is_alive,
                forker=self._forker,
            )
        )

    def renew_nats_certificate(self) -> None:
        """Services take up a renewed certificate by themselves, but NATS must be told."""
        if (latest := internal_context(self.settings)) is not self._nats_tls:
            self._nats_tls = latest
            for node in self.layout.nats_nodes:
                self.processes[node.name].send_signal(signal.SIGHUP)

    def _start_replica(self, replica: Replica) -> Process:
        own: dict[str, Any] = {}
        if replica.name != replica.service:
            own = {"listen_port": replica.grpc_port, "metrics_port": replica.metrics_port}
            own |= {"port": replica.http_port, "server_api_port": replica.server_api_port}
        dialled = self._dialled.get(replica.name)
        if dialled not in (None, self.settings.local_address(replica.grpc_port)):
            own["table_host_address"] = dialled
        return self.start_service(replica.service, replica.name, **own)

    def _start_nats(self, node: NatsNode) -> Process:
        settings = self._settings_of(node.name)
        program = find_nats_server(settings.nats_server_path)
        routes = [
            self._settings_of(other.name).local_address(other.route_port)
            for other in self.layout.nats_nodes
            if other != node and other.route_port is not None
        ]
        config = write_nats_config(settings, node, routes)
        host = reachable(settings.internal_host)
        return self._start(
            Process(
                node.name,
                NATS,
                [program, "--config", str(config)],
                os.environ,
                self._group,
                self.log_dir / f"{node.name}.log",
                partial(nats_greets, host, node.port),
                join_address(host, node.port),
            )
        )

    def _start(self, process: Process) -> Process:
        if self._machines is not None:
            process.namespace = self._machines(process.name).namespace
        process.start()
        self.processes[process.name] = process
        return process

    def _own_hosts(self, name: str) -> dict[str, Any]:
        if self._machines is None:
            return {}
        return dict.fromkeys(("host", "internal_host"), self._machines(name).host)

    def _settings_of(self, name: str) -> StackSettings:
        return self.settings.model_copy(update=self._own_hosts(name))

    def _check_ports(self, replicas: list[Replica]) -> None:
        """Otherwise whatever has a port could answer in its service's place."""
        inside = self.settings.internal_host
        wanted: list[tuple[str, int | None]] = []
        for replica in replicas:
            host = _host_of(replica.service, self.settings)
            wanted += [(host, replica.http_port), (host, replica.grpc_port)]
            wanted.append((inside, replica.metrics_port))
            if (api_port := replica.server_api_port) is not None:
                wanted += [(self.settings.server_api_host, api_port + n) for n in (0, 1)]
        for node in self.layout.nats_nodes:
            wanted += [(inside, node.port), (inside, node.route_port)]
        for host, port in wanted:
            if port is not None:
                listen_on(host, port).close()


def _host_of(service: str, settings: StackSettings) -> str:
    return settings.host if service == GATEWAY else settings.internal_host


def _server_api_of(backoffice: Replica, settings: StackSettings) -> ServerApiAddresses:
    assert backoffice.server_api_port is not None
    host, port = reachable(settings.server_api_host), backoffice.server_api_port
    scheme = "https" if settings.server_api_tls_cert_file else "http"
    return ServerApiAddresses(
        backoffice.name, f"{scheme}://{join_address(host, port)}", join_address(host, port + 1)
    )


def _addresses_of(gateway: Replica, settings: StackSettings) -> GatewayAddresses:
    assert gateway.http_port is not None
    host = reachable(settings.host)
    http, ws = ("https", "wss") if settings.tls_cert_file else ("http", "ws")
    http_address = join_address(host, gateway.http_port)
    return GatewayAddresses(
        gateway.name,
        f"{http}://{http_address}",
        join_address(host, gateway.grpc_port),
        f"{ws}://{http_address}{PLAY_PATH}",
    )
