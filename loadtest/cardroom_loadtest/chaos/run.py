"""One run of `cardroom chaos`, on a private room."""

import asyncio
import shutil
import signal
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uvloop

from cardroom_client import Endpoints, Refusal
from cardroom_loadtest.chaos.checker import check
from cardroom_loadtest.chaos.evidence import Evidence, gather_evidence
from cardroom_loadtest.chaos.history import History
from cardroom_loadtest.chaos.injector import Connections, FaultInjector
from cardroom_loadtest.chaos.network import Network
from cardroom_loadtest.chaos.players import Players, open_series
from cardroom_loadtest.chaos.report import SHOWN_SENTENCES, Report, logged_errors
from cardroom_loadtest.chaos.router import SUBNET, private_network
from cardroom_loadtest.chaos.schedule import PARTITIONS, Kind, draw_schedule
from cardroom_loadtest.chaos.standby import PrimaryAndStandby, primary_and_standby
from cardroom_proto.v1.tournament_pb2 import TOURNAMENT_STATUS_FINISHED
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.room.private import DatabaseName, private_stack
from cardroom_supervisor.room.room import Room

# Less waiting, so that more is in flight when a fault strikes. Leases and deadlines are as usual.
SETTINGS: Mapping[str, Any] = {
    "bot_move_ms": 50,
    "hand_pause_ms": 100,
    "tournament_break_ms": 100,
    "ticket_bot_wait_ms": 1_000,
    "limit_exempt_networks": "127.0.0.0/8",  # all the players have one address
    # The checker compares the boards with plain sums, however much is won and from whom.
    "boards_unproven_allowance_cents": 10**12,
    "boards_bot_allowance_cents": 10**12,
    "boards_opponent_allowance_cents": 10**12,
    # So that accounts are proven and ratings established within a run.
    "boards_proven_days": 1,
    "boards_proven_hands": 3,
    "boards_proven_opponents": 1,
    "boards_established_hands": 3,
    "boards_established_opponents": 1,
}
_CANCEL_AGAIN_S = 3.0
_COUNTS: Mapping[DatabaseName, Mapping[str, Any]] = {
    DatabaseName.SQLITE: {"gateways": 2},
    DatabaseName.POSTGRESQL: {"gateways": 2, "hosts": 2, "replicas": 2, "nats_nodes": 3},
}


@dataclass(frozen=True, slots=True)
class Plan:
    seconds: float
    seed: int
    faults: int
    tables: int
    games: Sequence[str]
    database: DatabaseName
    logs_dir: Path | None = None
    across_network: bool = False


@dataclass(frozen=True, slots=True)
class _Site:
    """A running room, and the ways to reach it and to break it."""

    room: Room
    gateways: Sequence[Endpoints]
    network: Connections
    databases: PrimaryAndStandby | None = None


@dataclass(frozen=True, slots=True)
class _FaultPeriod:
    """The part of a run in which faults struck."""

    seconds: float
    moves: int


def run(plan: Plan, say: Callable[[str], None]) -> Report:
    """Raises `StartupError` if the room can't be started, or can't be brought back."""
    where = " across network namespaces" * plan.across_network
    say(f"Starting a private room on {plan.database}{where}, with seed {plan.seed}.")
    with (
        (_across_network if plan.across_network else _on_loopback)(plan) as site,
        _keeping_logs(site.room, plan.logs_dir),
    ):
        try:
            return _run_until_interrupted(_play_and_check(plan, site, say))
        except* (StartupError, Refusal) as failures:
            cause = _first(failures)
        # Before Python 3.11.4, what `except*` raises is wrapped in another group.
        raise StartupError(f"The room did not recover. {cause}")


@contextmanager
def _on_loopback(plan: Plan) -> Iterator[_Site]:
    with (
        Network() as network,
        _private_stack(plan, SETTINGS, database=plan.database, proxy=network.proxy) as room,
    ):
        yield _Site(room, proxied_gateways(room, network), network)


@contextmanager
def _across_network(plan: Plan) -> Iterator[_Site]:
    with private_network() as router, primary_and_standby(router.machine) as databases:
        settings = {**SETTINGS, "database_url": databases.url, "limit_exempt_networks": SUBNET}
        with _private_stack(plan, settings, machines=router.machine) as room:
            room.processes |= {server.name: server for server in databases.servers}
            gateways = [Endpoints(each.grpc_address, each.http_address) for each in room.gateways]
            yield _Site(room, gateways, router, databases)


def _private_stack(
    plan: Plan, settings: Mapping[str, Any], **options: Any
) -> AbstractContextManager[Room]:
    options |= _COUNTS[plan.database]
    return private_stack(plan.games, settings, supervised=False, forked=True, **options)


def _run_until_interrupted(work: Coroutine[Any, Any, Report]) -> Report:
    """gRPC and Python 3.11's timeouts can swallow a cancel, so Ctrl-C's is repeated."""
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        loop = runner.get_loop()
        main = loop.create_task(work)

        def cancel() -> None:
            for task in asyncio.all_tasks() if main.cancelling() else [main]:
                task.cancel()
            loop.call_later(_CANCEL_AGAIN_S, cancel)

        loop.add_signal_handler(signal.SIGINT, cancel)
        try:
            return loop.run_until_complete(main)
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


def proxied_gateways(room: Room, network: Network) -> list[Endpoints]:
    """Each gateway, through proxies of its own."""
    return [
        Endpoints(
            network.proxy(gateway.name, gateway.grpc_address),
            network.proxy(gateway.name, gateway.http_address),
        )
        for gateway in room.gateways
    ]


async def _play_and_check(plan: Plan, site: _Site, say: Callable[[str], None]) -> Report:
    room = site.room
    series = await open_series(room.settings, plan.games)
    players = Players(site.gateways, plan.games, plan.tables, plan.seed, series=series)
    history = players.history
    injector = FaultInjector(
        room,
        site.network,
        lambda news: say(f"{news} ({len(history.moves):,} moves, {len(history.results):,} hands)"),
        site.databases,
    )
    schedule = draw_schedule(
        plan.seed, injector.targets(), plan.seconds, plan.faults, across_network=plan.across_network
    )
    async with asyncio.TaskGroup() as background:
        reviving = background.create_task(injector.revive_crashed())
        async with players:
            await players.until_playing()
            started_s = time.monotonic()
            moves_before = len(history.moves)
            await injector.follow(schedule, lambda: len(history.moves))
            await asyncio.sleep(started_s + plan.seconds - time.monotonic())
            period = _FaultPeriod(time.monotonic() - started_s, len(history.moves) - moves_before)
            say("Every fault is mended. The players finish their hands.")
            await players.finish()
        say("Checking.")
        evidence = await gather_evidence(room, history)
        reviving.cancel()
    injector.note_last_crashes()
    return _report(plan, period, room, injector, history, evidence)


def _report(
    plan: Plan,
    period: _FaultPeriod,
    room: Room,
    injector: FaultInjector,
    history: History,
    evidence: Evidence,
) -> Report:
    findings = check(history, evidence)
    hands_by_game = _counted(hand.game for hand in evidence.hands.values())
    unplayed = [f"No hand of {game} ended." for game in plan.games if game not in hands_by_game]
    sentences = findings.sentences() + unplayed
    timeouts = [f"Seat {seat} timed out in hand {hand}." for hand, seat in sorted(history.timeouts)]
    return Report(
        database=plan.database,
        seed=plan.seed,
        seconds=round(period.seconds, 1),
        faults=len(injector.done),
        partitions=sum(fault.kind in PARTITIONS for fault in injector.done),
        failovers=sum(fault.kind is Kind.FAILOVER for fault in injector.done),
        acked_moves=len(history.moves),
        moves_under_faults=period.moves,
        lost_moves=len(findings.lost_moves),
        hands=len(evidence.hands),
        missettled_hands=len(findings.missettled_hands),
        tournaments=sum(
            each.status == TOURNAMENT_STATUS_FINISHED for each, _ in evidence.tournaments.values()
        ),
        mispaid_tournaments=len(findings.mispaid_tournaments),
        stuck_tables=len(findings.stuck_tables),
        leaked_holds=len(findings.leaked_holds),
        ledger_balanced=not findings.book_faults,
        boards_match=not findings.board_faults,
        players=len(history.guests),
        tables=len(history.table_ids),
        timeouts=len(history.timeouts),
        longest_pause_s=round(max(history.pauses_s.values(), default=0), 2),
        crashes=len(injector.crashes),
        unexpected_refusals=len(history.unexpected_refusals),
        logged_errors=dict(logged_errors(room)),
        faults_by_kind=_counted(fault.kind.value for fault in injector.done),
        faults_by_target=_counted(fault.target for fault in injector.done),
        hands_by_game=hands_by_game,
        findings=sentences[:SHOWN_SENTENCES],
        warnings=(injector.crashes + history.unexpected_refusals + timeouts)[:SHOWN_SENTENCES],
    )


@contextmanager
def _keeping_logs(room: Room, folder: Path | None) -> Iterator[None]:
    try:
        yield
    finally:
        if folder is not None:
            for process in room.processes.values():
                shutil.copy(process.log_path, folder)


def _counted(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items()))


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
