"""`cardroom up`: the whole room on this machine."""

import os
import shlex
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from cardroom_accounts.settings import AccountsSettings
from cardroom_backoffice.settings import BackofficeSettings
from cardroom_console.options import ConfigFile
from cardroom_console.output import say
from cardroom_console.signals import interrupt_on_stop_signals
from cardroom_games import registry
from cardroom_runtime.config.process_settings import is_loopback
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.backup_schedule import scheduled_backups
from cardroom_supervisor.dropped_games import games_to_retire
from cardroom_supervisor.processes.limits import raise_open_file_limit
from cardroom_supervisor.processes.self_forker import SelfForker
from cardroom_supervisor.processes.supervisor import supervise
from cardroom_supervisor.room.data_folder import sole_use_of, write_status
from cardroom_supervisor.room.room import Room
from cardroom_supervisor.settings import StackSettings, as_variables, load_settings, use_config_file
from cardroom_table.settings import TableSettings
from cardroom_tournament.settings import TournamentSettings


def up(
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where data, keys and logs are kept.", show_default="cardroom-data"
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="The HTTP port. N+1 is gRPC, and the rest follow.",
            show_default="8080",
        ),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Where to listen for clients; 0.0.0.0 is everywhere.",
            show_default="127.0.0.1",
        ),
    ] = None,
    gateways: Annotated[
        int | None,
        typer.Option(metavar="N", help="Gateways, each on its own ports.", show_default="1"),
    ] = None,
    hosts: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Table hosts for each game; on PostgreSQL.", show_default="1"
        ),
    ] = None,
    replicas: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Processes of each other service; on PostgreSQL.", show_default="1"
        ),
    ] = None,
    nats_nodes: Annotated[
        int | None,
        typer.Option(metavar="N", help="NATS servers; 3 make a cluster.", show_default="1"),
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Start NATS and every service, and keep them running until Ctrl-C."""
    use_config_file(config)
    flags: dict[str, Any] = {
        "data_dir": data,
        "port": port,
        "host": host,
        "gateways": gateways,
        "hosts_per_game": hosts,
        "replicas": replicas,
        "nats_nodes": nats_nodes,
    }
    flags = {name: value for name, value in flags.items() if value is not None}
    settings = load_settings(StackSettings, **flags)
    if settings.listen_port or settings.metrics_port:
        raise StartupError(
            "listen_port and metrics_port are for one service; `cardroom up` takes only --port."
        )
    if settings.hosts_per_game > 1 and load_settings(TableSettings, **flags).table_host_address:
        raise StartupError("table_host_address names one host, so it can't be used with --hosts.")
    load_settings(BackofficeSettings, **flags)  # so that a fault is one sentence, not a log
    load_settings(TournamentSettings, **flags)
    mail_folder = load_settings(AccountsSettings, **flags).mail_folder
    settings.data_dir = settings.data_dir.absolute()
    raise_open_file_limit()
    with suppress(KeyboardInterrupt):
        interrupt_on_stop_signals()
        try:
            with sole_use_of(settings.data_dir):
                settings.retired_games = games_to_retire(settings)
                environment = {**os.environ, **as_variables(flags)}
                _run(Room(settings, environment, forker=SelfForker()), mail_folder)
        except OSError as error:
            place = error.filename or settings.data_dir
            raise StartupError(f"{place} can't be used: {error.strerror}.") from None


def _run(room: Room, mail_folder: Path | None) -> None:
    settings = room.settings
    with room:
        room.start(settings.service_names())
        for process in room.processes.values():
            process.forker = None  # from here on we have threads, so a restart begins afresh
        write_status(room)
        with supervise(
            room.processes.values(), settings.log_file_bytes, partial(write_status, room)
        ):
            _welcome(room, mail_folder)
            with scheduled_backups(settings):
                while True:
                    time.sleep(1)  # not signal.pause(): it misses a signal given to another thread
                    room.renew_nats_certificate()


def _welcome(room: Room, mail_folder: Path | None) -> None:
    data_dir = shlex.quote(str(room.settings.data_dir))
    print(f"Data is in {room.settings.data_dir}, and logs in {room.log_dir}.")
    for fault in registry.faults():
        say(f"A package's games are left out: {fault}.")
    for game in room.settings.served_games[len(room.settings.games) :]:
        print(f"{game} is retired: its hands can be read, and no more are dealt.")
    if mail_folder is not None and not is_loopback(room.settings.host):
        print("No SMTP server is configured, so players are offered recovery codes only.")
    elif mail_folder is not None:
        print(f"No SMTP server is configured, so mail goes to {mail_folder.absolute()}.")
    for api in room.server_apis:
        print(f"The server API is at {api.http_url}, and for gRPC at {api.grpc_address}.")
    print(f"Watch the room with `cardroom admin dashboard --data {data_dir}`.")
    addresses = (
        f"{each.http_url} gRPC {each.grpc_address} {each.ws_url}" for each in room.gateways
    )
    print("ready", *addresses, flush=True)
