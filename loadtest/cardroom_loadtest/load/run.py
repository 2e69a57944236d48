"""Directs one load test from start to audit, and gathers its figures."""

import math
import os
import resource
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TypeVar

from cardroom_loadtest.load.generators import Generators, LoadTestError, start_generators
from cardroom_loadtest.load.plan import Plan, Share, divide, gateways_needed, generators_needed
from cardroom_loadtest.load.results import figures
from cardroom_loadtest.load.results.figures import Figures
from cardroom_loadtest.load.results.usage import Meter, machine_busy_s
from cardroom_loadtest.load.results.window import Sample, Window
from cardroom_loadtest.load.tally import Gauges, Tally, merge
from cardroom_loadtest.load.target import Target, audit_figures, private_target

Say = Callable[[str], None]
R = TypeVar("R", bound="Run")

_POLL_S = 0.2
_SAMPLE_S = 1.0
_SAY_EVERY_S = 5.0
_SAMPLES_BETWEEN_CHILD_SEARCHES = 10


def run(plan: Plan, target: Target, processes: int, say: Say) -> Figures:
    """Raises `LoadTestError`."""
    shares = divide(plan, processes, target.gateways, marked=target.marked)
    with start_generators(shares) as generators:
        return Run(plan, target, shares, generators, say).result()


@contextmanager
def private_run(kind: type[R], plan: Plan, database: str, say: Say) -> Iterator[R]:
    """For a benchmark with steps of its own: a room with one host, and two gateways or more."""
    _, open_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    gateways = max(gateways_needed(plan.connections, open_files), 2)
    processes = generators_needed(plan.connections, open_files)
    with private_target(plan, {}, database=database, gateways=gateways, hosts=1) as target:
        shares = divide(plan, processes, target.gateways, marked=target.marked)
        with start_generators(shares) as generators:
            yield kind(plan, target, shares, generators, say)


class Run:
    def __init__(
        self, plan: Plan, target: Target, shares: list[Share], generators: Generators, say: Say
    ) -> None:
        self._plan, self._target, self._shares = plan, target, shares
        self._generators, self._say = generators, say
        self._servers = Meter(target.pids) if target.pids else None
        own = {"command": os.getpid()} | {str(pid): pid for pid in generators.pids}
        self._own = Meter(lambda: own, descendants=False)
        self._tally = Tally()  # of the steps since it was last taken
        self._gauges = Gauges()
        self._said_s = 0.0

    def result(self) -> Figures:
        plan, target = self._plan, self._target
        started_at = datetime.now(UTC).isoformat(timespec="seconds")
        idle = self._servers.read() if self._servers else None
        timings = self._set_up()
        stored_before = target.stored_bytes() if target.stored_bytes else None
        window = self._measure()
        set_up, self._tally = self._tally, Tally()
        stored_after = target.stored_bytes() if target.stored_bytes else None
        self._step(None)
        window.add_stragglers(self._tally)
        errors, gauges = window.counts.errors, self._gauges
        if self._servers and self._servers.restarts:
            errors["a server process was restarted"] = self._servers.restarts
        hints_s = [*set_up.retry_hint_s, *window.counts.retry_hint_s]
        return {
            "tables": window.last.gauges.tables,
            "connections": max(window.first.gauges.connections, window.last.gauges.connections),
            "errors": errors.total(),
            "stalled_tables": gauges.stalled_tables,
            **figures.play_figures(plan, window),
            **figures.server_figures(window, idle),
            **figures.disk_figures(stored_before, stored_after, window.counts.hands),
            **figures.generator_figures(window),
            **figures.refusal_figures(hints_s, gauges.refused_tables),
            **timings,
            **self._finish(),
            "matched_tables": gauges.matched_tables,
            "errors_by_kind": dict(errors),
            "set_up_errors_by_kind": dict(set_up.errors),
            "asked_tables": plan.tables + plan.late_tables,
            "game": plan.game,
            "transport": plan.transport.value,
            "think_ms": plan.think_ms,
            "people_per_table": plan.people_per_table,
            "stay_s": plan.stay_s,
            "spectators": plan.spectators,
            "gateways": len(target.gateways),
            "generator_processes": len(self._shares),
            **target.description,
            "started_at": started_at,
            "machine": figures.machine(),
            "percentiles": figures.curves(window),
            "series": window.series,
        }

    def _set_up(self) -> Figures:
        plan = self._plan
        self._say(f"Signing in {plan.connections:,} players")
        sign_in_s = self._step("sign_in", lambda c: f"{c.connections:,} signed in")
        self._say(f"Signed in after {sign_in_s:.1f} s. Seating {plan.tables:,} tables")

        def seated(gauges: Gauges) -> str:
            return f"{gauges.tables:,} tables seated"

        seating_s = self._step("seat_by_lobby", seated)
        for share in self._shares:  # in turn, or the matchmaker would mix their players
            if share.matched_tables:
                seating_s += self._step("seat_by_ticket", seated, only=[share.number])
        if not self._gauges.tables:
            causes = "; ".join(self._tally.errors) or "the room has no place for one"
            raise LoadTestError(f"No table could be seated: {causes}.")
        self._say(f"Seated after {seating_s:.1f} s. Spreading the tables through their hands")
        spreading_s = self._step("spread", lambda c: f"{c.head_start_moves:,} moves to go")
        self._say(f"Spread after {spreading_s:.1f} s. Warming up")
        self._step("play")
        time.sleep(plan.warm_up_s)
        return {
            "sign_in_s": round(sign_in_s, 2),
            "seating_s": round(seating_s, 2),
            "spreading_s": round(spreading_s, 2),
        }

    def _step(
        self,
        step: str | None,
        progress: Callable[[Gauges], str] | None = None,
        only: Container[int] | None = None,
    ) -> float:
        """Start a step, or with None go on with the last. Returns how long it took."""
        readings = self._generators.read(step, only)
        started_s = self._said_s = max(reading.at_s for reading in readings)
        while True:
            tally, self._gauges = merge(readings)
            self._tally += tally
            ends_s = [r.step_ended_s for r in readings if r.step_ended_s is not None]
            if len(ends_s) == len(readings):
                return max(*ends_s, started_s) - started_s
            if progress is not None:
                self._say_now_and_then(f"  {progress(self._gauges)}")
            time.sleep(_POLL_S)
            readings = self._generators.read()

    def _measure(self) -> Window:
        seconds = self._plan.seconds
        warm_up, first = self._sample("open_window", find_children=True)
        self._tally += warm_up
        window = Window(first)
        self._say(f"Measuring for {seconds:g} s")
        self._said_s = first.at_s
        count = math.ceil(seconds / _SAMPLE_S)
        for number in range(1, count + 1):
            time.sleep(max(first.at_s + seconds * number / count - time.monotonic(), 0))
            is_last = number == count
            find_children = is_last or number % _SAMPLES_BETWEEN_CHILD_SEARCHES == 0
            window.add(*self._sample("close_window" if is_last else None, find_children))
            (self._say if is_last else self._say_now_and_then)(_progress_line(window))
        return window

    def _sample(self, step: str | None, find_children: bool) -> tuple[Tally, Sample]:
        if find_children and self._servers:  # beforehand, so that CPU and moves are read together
            self._servers.find_children()
        readings = self._generators.read(step)
        tally, gauges = merge(readings)
        at_s = sum(reading.at_s for reading in readings) / len(readings)
        servers = self._servers.read() if self._servers else None
        return tally, Sample(at_s, gauges, servers, self._own.read(), machine_busy_s())

    def _finish(self) -> Figures:
        target = self._target
        if target.marked:
            self._say("Leaving the tables")
            self._step("leave")
        self._step("count_ranked", only=[0])
        return {**audit_figures(target, self._say), "ranked_players": self._gauges.ranked_players}

    def _say_now_and_then(self, line: str) -> None:
        if time.monotonic() - self._said_s >= _SAY_EVERY_S - _POLL_S:
            self._said_s = time.monotonic()
            self._say(line)


def _progress_line(window: Window) -> str:
    point = window.series[-1]
    parts = [f"{point['moves_per_s']:,.0f} moves/s"]
    if point["p99_ms"] is not None:
        parts.append(f"p50 {point['p50_ms']:.1f} ms, p99 {point['p99_ms']:.1f} ms")
    if point["server_cores"] is not None:
        parts.append(f"servers {point['server_cores']:.2f} cores")
    parts.append(f"generator {point['generator_cores']:.2f} cores")
    parts.append(f"{window.counts.errors.total():,} errors")
    return f"  {point['at_s']:4.0f} s: {', '.join(parts)}"
