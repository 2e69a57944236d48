"""`cardroom loadtest`: simulated players play real hands, and the room is measured."""

import json
import math
import re
import resource
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from cardroom_console.options import named_values
from cardroom_console.output import say
from cardroom_console.signals import interrupt_on_stop_signals
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.plan import (
    GAMES,
    MIXED,
    Plan,
    Transport,
    gateways_needed,
    generators_needed,
    seats_of,
)
from cardroom_loadtest.load.results import report, summary
from cardroom_loadtest.load.run import run
from cardroom_loadtest.load.target import Target, find_gateway, private_target, remote_target
from cardroom_loadtest.load.tournament import summary as tournament_summary
from cardroom_loadtest.load.tournament.run import run as run_tournament
from cardroom_proto.words import one_of, quoted
from cardroom_room.settings import Settings
from cardroom_supervisor.processes.limits import raise_open_file_limit
from cardroom_supervisor.room.private import DatabaseName
from cardroom_supervisor.settings import load_settings

_USUAL = Plan(tables=100, seconds=30)
_TOURNAMENT_FLAGS = {
    *("tournament", "players", "think_ms", "transport", "patience_s", "seed", "as_json"),
    *("database", "gateways", "hosts", "setting", "target", "target_grpc", "ca_file"),
}
_HOST_AND_PORT = re.compile(r"[^/\s]+:\d{1,5}")


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise typer.BadParameter("must be a number")
    return value


def _number(text: str, least: float = 0, most: float | None = None, *, panel: str) -> Any:
    return typer.Option(help=text, min=least, max=most, callback=_finite, rich_help_panel=panel)


def _room(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="The room", **more)


_LOAD, _METHOD = "The load", "The method"


def loadtest(
    context: typer.Context,
    tables: Annotated[int, _number("How many play at once.", 1, panel=_LOAD)] = _USUAL.tables,
    seconds: Annotated[float, _number("How long to measure.", 1, panel=_LOAD)] = _USUAL.seconds,
    think_ms: Annotated[
        float,
        _number("The mean time between one table's moves; 0 for flat out.", 0, 10_000, panel=_LOAD),
    ] = _USUAL.think_ms,
    transport: Annotated[
        Transport, typer.Option(help="What carries the play streams.", rich_help_panel=_LOAD)
    ] = _USUAL.transport,
    game: Annotated[
        str, typer.Option(help=f"{', '.join(GAMES)} or {MIXED}.", rich_help_panel=_LOAD)
    ] = _USUAL.game,
    people_per_table: Annotated[
        int | None,
        typer.Option(
            help="Bots take the other chairs.", min=1, show_default="all", rich_help_panel=_LOAD
        ),
    ] = None,
    matched_share: Annotated[
        float, _number("The share of tables that the matchmaker seats.", 0, 1, panel=_LOAD)
    ] = _USUAL.matched_share,
    late_tables: Annotated[
        int, _number("More tables, asked for while the others play.", panel=_LOAD)
    ] = 0,
    spectators: Annotated[int, _number("How many in all.", panel=_LOAD)] = 0,
    reconnects_per_s: Annotated[
        float, _number("Connections dropped and opened again.", 0, 10_000, panel=_LOAD)
    ] = 0,
    rankings_per_s: Annotated[
        float, _number("Queries of the leaderboards.", 0, 10_000, panel=_LOAD)
    ] = 0,
    stay_s: Annotated[
        float,
        _number("The mean time until a table's players give way to new guests.", panel=_LOAD),
    ] = 0,
    tournament: Annotated[
        str | None,
        typer.Option(
            metavar="GAME",
            help="Play one tournament to its end, in place of tables.",
            rich_help_panel=_LOAD,
        ),
    ] = None,
    players: Annotated[int, _number("The tournament's entrants.", 2, panel=_LOAD)] = 100,
    target: Annotated[
        list[str] | None,
        _room(
            "Your own room's HTTP port, instead of a private room. Repeatable.",
            metavar="[https://]HOST:PORT",
        ),
    ] = None,
    target_grpc: Annotated[
        str | None, _room("Its gRPC address, if a proxy has moved that.", metavar="HOST:PORT")
    ] = None,
    ca_file: Annotated[
        Path | None,
        _room("The authority behind its certificate, if private.", exists=True, dir_okay=False),
    ] = None,
    database: Annotated[DatabaseName | None, _room("By default, sqlite.")] = None,
    gateways: Annotated[int | None, _room("By default, enough for the sockets.", min=1)] = None,
    hosts: Annotated[int | None, _room("Table hosts for each game, on PostgreSQL.", min=1)] = None,
    setting: Annotated[
        list[str] | None, _room("A setting for its services. Repeatable.", metavar="NAME=VALUE")
    ] = None,
    processes: Annotated[
        int, _number("Generator processes; 0 for as many as the sockets need.", panel=_METHOD)
    ] = 0,
    warm_up_s: Annotated[
        float, _number("Play at the full rate before the window.", panel=_METHOD)
    ] = _USUAL.warm_up_s,
    stall_ms: Annotated[
        float, _number("A table that waits longer for the room has stalled.", 1, panel=_METHOD)
    ] = _USUAL.stall_ms,
    patience_s: Annotated[
        float, _number("How long players follow retry hints in vain.", 1, panel=_METHOD)
    ] = _USUAL.patience_s,
    seed: Annotated[int, _number("For the players' choices and timing.", panel=_METHOD)] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    report_file: Annotated[
        Path | None,
        typer.Option("--report", dir_okay=False, help="Write an HTML page with plots here."),
    ] = None,
) -> None:
    """Play many tables at once, and measure latency, CPU and memory.

    The exit status is 1 if there were errors or stalls, or the ledger's audit failed.
    """
    _check_flags_apply(context, for_tournament=tournament is not None)
    if tournament not in (*GAMES, None):
        problem = f"{quoted(tournament)} is not {one_of(GAMES)}"
        raise typer.BadParameter(problem, param_hint="--tournament")
    if game not in (*GAMES, MIXED):
        problem = f"{quoted(game)} is not one of {', '.join(GAMES)} and {MIXED}"
        raise typer.BadParameter(problem, param_hint="--game")
    if target and (database or gateways or hosts or setting):
        problem = "--database, --gateways, --hosts and --setting shape a private room"
        raise typer.BadParameter(problem, param_hint="--target")
    if target_grpc and not (target and _HOST_AND_PORT.fullmatch(target_grpc)):
        raise typer.BadParameter("must be HOST:PORT, beside --target", param_hint="--target-grpc")
    if ca_file and not target:
        raise typer.BadParameter("is only for use beside --target", param_hint="--ca-file")
    if report_file is not None:
        _check_writable(report_file)
    plan = Plan(
        tables=0 if tournament else tables,
        entrants=players if tournament else 0,
        seconds=seconds,
        think_ms=think_ms,
        transport=transport,
        game=tournament or game,
        people_per_table=people_per_table,
        matched_share=matched_share,
        late_tables=late_tables,
        spectators=spectators,
        reconnects_per_s=reconnects_per_s,
        rankings_per_s=rankings_per_s,
        stay_s=stay_s,
        warm_up_s=warm_up_s,
        stall_ms=stall_ms,
        patience_s=patience_s,
        seed=seed,
    )
    _check_people_fit(context, plan)
    raise_open_file_limit()
    file_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    least = generators_needed(plan.connections, file_limit)
    processes = min(_enough(processes, least, "--processes", file_limit), tables)
    interrupt_on_stop_signals()  # so that the room's data is removed
    try:
        opened: AbstractContextManager[Target]
        if target:
            found = [find_gateway(each, transport, ca_file, target_grpc) for each in target]
            opened = nullcontext(remote_target(plan, found, load_settings(Settings)))
        else:
            gateways = gateways or gateways_needed(plan.connections, file_limit)
            opened = private_target(
                plan,
                _settings(setting or []),
                database=database or DatabaseName.SQLITE,
                gateways=_enough(gateways, least, "--gateways", file_limit),
                hosts=hosts or 1,
            )
            say("Starting a private room")
        with opened as room:
            result = (
                run_tournament(plan, room, say) if tournament else run(plan, room, processes, say)
            )
    except LoadTestError as error:
        sys.exit(str(error))
    told = tournament_summary if tournament else summary
    print(json.dumps(result) if as_json else told.in_words(result), flush=True)
    for warning in told.warnings(result):
        say(warning)
    if report_file is not None:
        report_file.write_text(report.page(result), encoding="utf-8")
        say(f"The report is in {report_file}.")
    if target:
        say("`cardroom admin remove-load-test-players` removes its players from your room.")
    raise typer.Exit(told.has_failed(result))


def _check_flags_apply(context: typer.Context, *, for_tournament: bool) -> None:
    for flag in context.command.params:
        if not _is_given(context, str(flag.name)):
            continue
        if for_tournament and flag.name not in _TOURNAMENT_FLAGS:
            raise typer.BadParameter("is not for use beside --tournament", param_hint=flag.opts[0])
        if not for_tournament and flag.name == "players":
            raise typer.BadParameter("is only for use beside --tournament", param_hint="--players")


def _check_people_fit(context: typer.Context, plan: Plan) -> None:
    if (plan.people_per_table or 0) > (chairs := max(map(seats_of, plan.games))):
        problem = f"the test's tables have at most {chairs} chairs"
        raise typer.BadParameter(problem, param_hint="--people-per-table")
    if plan.has_bots and plan.matched_share and _is_given(context, "matched_share"):
        problem = "the lobby seats every table when some have bots"
        raise typer.BadParameter(problem, param_hint="--matched-share")


def _is_given(context: typer.Context, flag: str) -> bool:
    source = context.get_parameter_source(flag)
    return source is not None and source.name != "DEFAULT"


def _enough(asked: int, least: int, flag: str, file_limit: int) -> int:
    if 0 < asked < least:
        problem = f"a process may open {file_limit:,} files here, so this test needs {least}"
        raise typer.BadParameter(problem, param_hint=flag)
    return asked or least


def _check_writable(path: Path) -> None:
    """Now, rather than after a long run."""
    try:
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.unlink()
    except OSError as error:
        raise typer.BadParameter(f"{path}: {error.strerror}", param_hint="--report") from None


def _settings(pairs: list[str]) -> dict[str, Any]:
    """A value is JSON if it can be, and otherwise text."""
    settings: dict[str, Any] = named_values(pairs, "--setting")
    for name, text in settings.items():
        with suppress(ValueError):
            settings[name] = json.loads(text)
    return settings
