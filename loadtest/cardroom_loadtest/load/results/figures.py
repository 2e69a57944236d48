"""The fields of a test's result. docs/operators/testing.md says what each means."""

import os
import platform
import sys
from collections.abc import Mapping, Sequence
from statistics import linear_regression, median
from typing import Any

import psutil

from cardroom_loadtest.load.plan import Plan
from cardroom_loadtest.load.results.usage import Usage, total
from cardroom_loadtest.load.results.window import (
    CURVE_PERCENTS,
    MIB,
    Window,
    cpu_between_s,
    memory_mib,
    ratio,
)

Figures = dict[str, Any]

_SATURATED_CORES = 0.85
# Less lag than this is the timers' and the scheduler's ordinary noise.
_HARMLESS_LAG_MS = 10
_LEAST_POINTS_FOR_A_TREND = 20


def play_figures(plan: Plan, window: Window) -> Figures:
    counts, seconds = window.counts, window.seconds
    answers, all_seats = window.latencies["answer_s"], window.latencies["all_seats_s"]
    rankings = window.latencies["ranking_s"]
    p50, p90, p99, p999, longest = answers.percentiles_ms([50, 90, 99, 99.9, 100])
    table_seconds = 0.0
    for before, point in zip([{"at_s": 0}, *window.series], window.series, strict=False):
        table_seconds += point["tables"] * (point["at_s"] - before["at_s"])
    offered_per_s = ratio(table_seconds, window.series[-1]["at_s"] * plan.gap_s)
    return {
        "seconds": round(seconds, 2),
        "moves": counts.moves,
        "hands": counts.hands,
        "moves_per_s": ratio(counts.moves, seconds),
        "offered_moves_per_s": None if plan.has_bots else offered_per_s,
        "hands_per_s": ratio(counts.hands, seconds, 2),
        "moves_per_hand": ratio(counts.moves, counts.hands),
        "mean_hand_moves": ratio(counts.hand_moves, counts.hands),
        "p50_ms": p50,
        "p90_ms": p90,
        "p99_ms": p99,
        "p999_ms": p999,
        "max_ms": longest,
        "all_seats_p50_ms": all_seats.percentile_ms(50),
        "all_seats_p99_ms": all_seats.percentile_ms(99),
        "hand_gap_p99_ms": window.latencies["hand_gap_s"].percentile_ms(99),
        "rankings_per_s": ratio(rankings.count, seconds),
        "ranking_p50_ms": rankings.percentile_ms(50),
        "ranking_p99_ms": rankings.percentile_ms(99),
        "reconnects": counts.reconnects,
        "spectator_updates": counts.spectator_updates,
        "late_entropy": counts.late_entropy,
        "replaced_tables": counts.replaced_tables,
        "games": {
            game: {"moves": counts.moves_by_game[game], "hands": counts.hands_by_game[game]}
            for game in plan.games
        },
    }


def server_figures(window: Window, idle: Mapping[str, Usage] | None) -> Figures:
    before, after, moves = window.first.servers, window.last.servers, window.counts.moves
    cpu_s = cpu_between_s(before, after)
    grown_kib = processes = trend = None
    times_s = [point["at_s"] for point in window.series]
    if idle is not None and before is not None and after is not None:
        grown_kib = (total(after).memory_bytes - total(idle).memory_bytes) / 1024
        trend = memory_trend_mib_per_min(times_s, [p["server_memory_mib"] for p in window.series])
        processes = {
            name: {
                "cpu_us_per_move": ratio((usage.cpu_s - before[name].cpu_s) * 1e6, moves),
                "cores": ratio(usage.cpu_s - before[name].cpu_s, window.seconds, 3),
                "memory_mib": ratio(usage.memory_bytes, MIB),
                "idle_memory_mib": ratio(idle[name].memory_bytes, MIB),
                "memory_mib_per_min": memory_trend_mib_per_min(times_s, window.memory_mib[name]),
            }
            for name, usage in after.items()
        }
    return {
        "server_cpu_us_per_move": ratio(cpu_s, moves / 1e6),
        "server_cores": ratio(cpu_s, window.seconds, 3),
        "server_memory_mib": memory_mib(after),
        "server_idle_memory_mib": memory_mib(idle),
        "server_kib_per_table": ratio(grown_kib, window.last.gauges.tables),
        "server_memory_mib_per_min": trend,
        "processes": processes,
    }


def memory_trend_mib_per_min(times_s: Sequence[float], sizes_mib: Sequence[float]) -> float | None:
    """The slope through the window's second half, by when caches have had time to fill."""
    half = len(times_s) // 2
    minutes = [at_s / 60 for at_s in times_s[half:]]
    if len(minutes) < _LEAST_POINTS_FOR_A_TREND:
        return None
    return round(linear_regression(minutes, sizes_mib[half:]).slope, 2)


def disk_figures(
    before: Mapping[str, int] | None, after: Mapping[str, int] | None, hands: int
) -> Figures:
    if before is None or after is None:
        return {"disk_bytes_per_hand": None, "disk_growth_bytes": None}
    growth = {name: size - before.get(name, 0) for name, size in after.items()}
    return {
        "disk_bytes_per_hand": round(sum(growth.values()) / hands) if hands else None,
        "disk_growth_bytes": growth,
    }


def refusal_figures(hints_s: list[float], refused_tables: int) -> Figures:
    return {
        "refused_tables": refused_tables,
        "table_refusals": len(hints_s),
        "retry_hint_ms": round(median(hints_s) * 1000) if hints_s else None,
    }


def generator_figures(window: Window) -> Figures:
    before, after, seconds = window.first.generators, window.last.generators, window.seconds
    cpu_s = cpu_between_s(before, after)
    busiest_cores = max(usage.cpu_s - before[name].cpu_s for name, usage in after.items()) / seconds
    lag_ms = window.latencies["lag_s"].percentile_ms(99)
    machine_cores = (window.last.machine_busy_s - window.first.machine_busy_s) / seconds
    other_cores = None
    if (servers_s := cpu_between_s(window.first.servers, window.last.servers)) is not None:
        other_cores = round(max(machine_cores - (servers_s + (cpu_s or 0)) / seconds, 0), 2)
    verdict = generator_verdict(
        busiest_cores, lag_ms, window.latencies["answer_s"].percentile_ms(99)
    )
    return {
        "generator_bottleneck": verdict is not None,
        "generator_verdict": verdict or "The generator kept up.",
        "generator_cpu_us_per_move": ratio(cpu_s, window.counts.moves / 1e6),
        "generator_cores": ratio(cpu_s, seconds, 3),
        "generator_lag_p99_ms": lag_ms,
        "generator_memory_mib": memory_mib(after),
        "machine_busy_cores": round(machine_cores, 2),
        "other_programs_cores": other_cores,
    }


def generator_verdict(
    busiest_cores: float, lag_ms: float | None, p99_ms: float | None
) -> str | None:
    """Why the figures say more about the generator than about the servers, if they do."""
    if busiest_cores >= _SATURATED_CORES:
        return (
            f"The generator is the bottleneck: one of its processes used {busiest_cores:.0%} of a "
            "core. Give it more --processes, or another machine."
        )
    if lag_ms is not None and p99_ms is not None and lag_ms > max(_HARMLESS_LAG_MS, p99_ms / 2):
        return (
            f"The generator is the bottleneck: it sent moves {lag_ms:.0f} ms late at p99, of a "
            f"latency of {p99_ms:.0f} ms. It was short of CPU; free the machine, or use another."
        )
    return None


def curves(window: Window) -> Figures:
    return {
        "percent": list(CURVE_PERCENTS),
        "answer_ms": window.latencies["answer_s"].percentiles_ms(CURVE_PERCENTS),
        "all_seats_ms": window.latencies["all_seats_s"].percentiles_ms(CURVE_PERCENTS),
        "generator_lag_ms": window.latencies["lag_s"].percentiles_ms(CURVE_PERCENTS),
    }


def machine() -> Figures:
    return {
        "cores": len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count(),
        "memory_gib": round(psutil.virtual_memory().total / MIB / 1024, 1),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
    }
