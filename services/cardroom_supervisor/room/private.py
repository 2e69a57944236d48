"""A card room of one's own, which the user's settings don't reach."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any

from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.forking import Forker
from cardroom_supervisor.processes.ports import reserve_ports
from cardroom_supervisor.processes.supervisor import supervise
from cardroom_supervisor.room.room import Machines, Proxy, Room, direct
from cardroom_supervisor.settings import (
    PREFIX,
    StackSettings,
    as_variables,
    check_names,
    make_settings,
)


class DatabaseName(StrEnum):
    SQLITE = "sqlite"
    POSTGRESQL = "postgresql"


class GivenSettings(StackSettings):
    """Takes its values from its arguments alone."""

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return (sources["init_settings"],)


def private_room(
    values: Mapping[str, Any],
    proxy: Proxy = direct,
    forker: Forker | None = None,
    machines: Machines | None = None,
) -> Room:
    """A room, not yet started, with these settings and otherwise the defaults."""
    # Where nats-server is belongs to the machine, not to a room.
    values = {"nats_server_path": os.environ.get(f"{PREFIX}NATS_SERVER_PATH") or None, **values}
    inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(PREFIX)}
    settings = make_settings(GivenSettings, **values)
    return Room(settings, {**inherited, **as_variables(values)}, proxy, forker, machines)


@contextmanager
def temporary_room(
    values: Mapping[str, Any],
    proxy: Proxy = direct,
    forker: Forker | None = None,
    machines: Machines | None = None,
) -> Iterator[Room]:
    """A private room on free ports, with nothing started yet. Its data is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="cardroom-") as folder, reserve_ports() as ports:
        room = private_room(
            {"data_dir": Path(folder), "port": ports[0], **values}, proxy, forker, machines
        )
        if len(room.layout.ports) > len(ports):
            raise StartupError(
                f"That many processes need {len(room.layout.ports)} ports, and a private room has "
                f"{len(ports)}; ask for fewer, or run `cardroom up`."
            )
        with room:
            yield room


@contextmanager
def private_stack(
    games: Sequence[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    database: str = DatabaseName.SQLITE,
    gateways: int = 1,
    hosts: int = 1,
    replicas: int = 1,
    nats_nodes: int = 1,
    supervised: bool = True,
    forked: bool = False,
    proxy: Proxy = direct,
    machines: Machines | None = None,
) -> Iterator[Room]:
    """NATS and every service, on free loopback ports, with data that is deleted afterwards.

        with private_stack(["big_two"], {"log_level": "debug"}) as room:
            asyncio.run(play(room.grpc_address))  # or any of room.gateways

    `games` defaults to all, and `settings` go to every service, by field name. On PostgreSQL the
    room has a server of its own, which is among its `processes`. Entering blocks until all are
    serving, or raises `StartupError`, which `main` shows as one sentence. If `supervised`, a
    service that dies or freezes is restarted, with a line on standard error. `forked` makes
    starts cheap (see `forking`). No process outlives the caller.
    """
    values = {
        "gateways": gateways,
        "hosts_per_game": hosts,
        "replicas": replicas,
        "nats_nodes": nats_nodes,
        **(settings or {}),
    }
    check_names(values, "The command", likeliest=[])
    if games is not None:
        values["games"] = tuple(games)
    with ExitStack() as on_exit:
        enter = on_exit.enter_context
        forker = enter(closing(Forker())) if forked else None
        borrowed = {}
        if DatabaseName(database) is DatabaseName.POSTGRESQL:
            from cardroom_supervisor.servers.postgresql import private_postgresql  # slow to import

            server = enter(private_postgresql())
            name, address = server.process.name, server.process.address
            values["database_url"] = server.new_database(proxy(name, address))
            borrowed[name] = server.process
        room = enter(temporary_room(values, proxy, forker, machines))
        room.start(room.settings.service_names())
        if supervised:
            enter(supervise(list(room.processes.values()), room.settings.log_file_bytes))
        room.processes |= borrowed
        yield room
