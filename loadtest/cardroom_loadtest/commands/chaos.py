"""`cardroom chaos`: play under faults on a private room, and check that nothing was lost."""

import logging
import math
import os
import secrets
import signal
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from cardroom_games import registry
from cardroom_proto.words import one_of, quoted
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.limits import raise_open_file_limit
from cardroom_supervisor.room.private import DatabaseName

_SECONDS_A_FAULT = 2
_MOST_FAULTS_A_SECOND = 10


def chaos(
    seconds: Annotated[
        int, typer.Option(metavar="S", min=1, max=86_400, help="How long faults go on striking.")
    ] = 30,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same faults.", show_default="new"),
    ] = None,
    database: Annotated[
        DatabaseName | None,
        typer.Option(help="PostgreSQL has replicas of everything.", show_default="sqlite"),
    ] = None,
    network: Annotated[
        bool,
        typer.Option(
            "--network",
            help="Give each process a network namespace, for partitions, packet loss and database "
            "failovers. Uses PostgreSQL, and needs root on Linux.",
        ),
    ] = False,
    faults: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="How many in all.", show_default="one in 2 s"),
    ] = None,
    tables: Annotated[
        int, typer.Option(metavar="N", min=1, max=500, help="Parties of three players, with bots.")
    ] = 10,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A game to play. Repeatable.", show_default="all"),
    ] = None,
    logs: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep every process's log here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Kill, freeze and cut off a private room's processes during play.

    Exits 1 on any loss, crash, timeout, unexpected refusal or logged error.
    """
    games = _games(game or [], tables)
    if network and database is DatabaseName.SQLITE:
        raise typer.BadParameter("--network needs postgresql", param_hint="--database")
    database = database or (DatabaseName.POSTGRESQL if network else DatabaseName.SQLITE)
    if faults is None:
        faults = math.ceil(seconds / _SECONDS_A_FAULT)
    elif faults > seconds * _MOST_FAULTS_A_SECOND:
        message = f"at most {_MOST_FAULTS_A_SECOND} fit in a second; raise --seconds"
        raise typer.BadParameter(message, param_hint="--faults")
    if logs is not None:
        _make_folder(logs)
    # PostgreSQL is restarted by fork and exec, which gRPC would pause its own threads for.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    from cardroom_loadtest.chaos.run import Plan, run  # slow to import

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    raise_open_file_limit()
    # As on Ctrl-C, so that whatever is frozen is thawed and the data is deleted.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts ignoring it
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    logging.getLogger("cardroom_client").setLevel(logging.ERROR)  # broken streams are the point
    report = run(Plan(seconds, seed, faults, tables, games, database, logs, network), _say)
    print(report.in_json() if as_json else report.in_words())
    raise typer.Exit(0 if report.passed else 1)


def _games(asked: list[str], tables: int) -> list[str]:
    for name in asked:
        if name not in registry.names():
            message = f"{quoted(name)} is not {one_of(registry.names())}"
            raise typer.BadParameter(message, param_hint="--game")
    games = list(dict.fromkeys(asked or registry.names()))
    if tables < len(games):
        message = f"{len(games)} games need a table each; ask for more, or name fewer with --game"
        raise typer.BadParameter(message, param_hint="--tables")
    return games


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StartupError(f"{path} can't hold the logs: {error.strerror}.") from None


def _say(news: str) -> None:
    """In UTC, like the services' logs."""
    now = datetime.now(UTC).time().isoformat("milliseconds")
    print(now, news, file=sys.stderr, flush=True)
