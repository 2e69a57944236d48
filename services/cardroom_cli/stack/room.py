"""The processes of one card room, and where they listen."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any, Self

from cardroom_cli.stack.nats_server import find_nats_server, write_nats_config
from cardroom_cli.stack.probes import HealthProbe, gateway_admits_players, nats_greets
from cardroom_cli.stack.process import Process, stop_all, wait_until_serving
from cardroom_cli.stack.process_group import ProcessGroup
from cardroom_cli.stack.settings import StackSettings, as_variables
from cardroom_runtime.settings import GATEWAY, join_address, table_service
from cardroom_runtime.startup import listen_on

NATS = "nats"
PLAY_PATH = "/v1/play"


def reachable(host: str) -> str:
    """Where to find, on this machine, what listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


class Room:
    """Leaving its `with` block stops every process. So does our own death, by any means."""

    def __init__(self, settings: StackSettings, environment: Mapping[str, str]) -> None:
        """The services read `environment`, which must give them these same settings."""
        self.settings = settings
        self.processes: dict[str, Process] = {}
        self.log_dir = settings.data_dir / "logs"
        host = reachable(settings.host)
        self.grpc_address = join_address(host, settings.usual_grpc_port(GATEWAY))
        self.http_url = f"http://{join_address(host, settings.port)}"
        self.ws_url = f"ws://{join_address(host, settings.port)}{PLAY_PATH}"
        self._environment = environment
        self._on_exit = ExitStack()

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
            stop_all(process for process in processes if process.name == GATEWAY)
            stop_all(process for process in processes if process.name != NATS)
            stop_all(processes)

    def start(self, services: Iterable[str]) -> None:
        """Start NATS, unless the settings name one, and these services. Returns once all serve."""
        services = list(services)
        self._check_ports(services)
        if self.settings.nats_url is None:
            wait_until_serving([self._start_nats()])
        wait_until_serving([self.start_service(service) for service in services])
        if {GATEWAY, "accounts"} <= set(services):
            # It lets nobody in until accounts has told it which sessions have ended.
            place = (reachable(self.settings.host), self.settings.port)
            wait_until_serving([self.processes[GATEWAY]], lambda _: gateway_admits_players(*place))

    def start_service(self, service: str, name: str | None = None, **overrides: Any) -> Process:
        """Start a service, or under another `name` and ports, a replica of it. Does not wait."""
        settings = self.settings
        games = {table_service(game): game for game in settings.games}
        arguments = ["table", "--game", games[service]] if service in games else [service]
        grpc_port = overrides.get("listen_port") or settings.usual_grpc_port(service)
        metrics_port = overrides.get("metrics_port") or settings.usual_metrics_port(service)
        address = join_address(reachable(self._host_of(service)), grpc_port)
        probe = HealthProbe(address)
        self._on_exit.callback(probe.close)
        name = name or service
        return self._start(
            Process(
                name,
                # -P, so that no file in the current folder can stand in for a module.
                [sys.executable, "-P", "-m", "cardroom_cli", "serve", *arguments],
                {**self._environment, **as_variables(overrides)},
                self._group,
                self.log_dir / f"{name}.log",
                probe,
                address,
                join_address(reachable(settings.internal_host), metrics_port),
            )
        )

    def _start_nats(self) -> Process:
        settings = self.settings
        program = find_nats_server(settings.nats_server_path)
        host = reachable(settings.internal_host)
        return self._start(
            Process(
                NATS,
                [program, "--config", str(write_nats_config(settings))],
                os.environ,
                self._group,
                self.log_dir / f"{NATS}.log",
                partial(nats_greets, host, settings.nats_port),
                join_address(host, settings.nats_port),
            )
        )

    def _start(self, process: Process) -> Process:
        process.start()
        self.processes[process.name] = process
        return process

    def _host_of(self, service: str) -> str:
        return self.settings.host if service == GATEWAY else self.settings.internal_host

    def _check_ports(self, services: list[str]) -> None:
        """Otherwise whatever has a port could answer in its service's place."""
        settings = self.settings
        wanted = [(settings.host, settings.port)] if GATEWAY in services else []
        for service in services:
            wanted.append((self._host_of(service), settings.usual_grpc_port(service)))
            wanted.append((settings.internal_host, settings.usual_metrics_port(service)))
        if settings.nats_url is None:
            wanted.append((settings.internal_host, settings.nats_port))
        for host, port in wanted:
            listen_on(host, port).close()
