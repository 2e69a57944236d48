"""A result in words, for the terminal and the report."""

import math

from cardroom_games import registry
from cardroom_loadtest.load.plan import MIXED
from cardroom_loadtest.load.results.figures import Figures

AUDIT_WORDS = {True: "balanced", False: "NOT BALANCED", None: "not audited"}

_SHORT_OF_THE_RATE = 0.95
_CROWDED_CORES = 0.3
_SEATED_IN_TURNOVER = 0.9  # at any moment, some tables' successors are still signing in


def shown(value: float | None, unit: str = "") -> str:
    """To about three digits."""
    if value is None:
        return "–"
    digits = 0 if abs(value) >= 100 or value == int(value) else 1 if abs(value) >= 10 else 2
    return f"{value:,.{digits}f} {unit}".rstrip()


def headline(result: Figures) -> str:
    game = "every game" if result["game"] == MIXED else registry.get(result["game"]).title
    transport = "WebSocket" if result["transport"] == "ws" else "gRPC"
    return (
        f"{result['tables']:,} tables of {game}, {result['connections']:,} {transport} "
        f"connections, {result['seconds']:.0f} s"
    )


def has_failed(result: Figures) -> bool:
    return bool(result["errors"] or result["stalled_tables"] or result["ledger_faults"])


def warnings(result: Figures) -> list[str]:
    """What a reader must know before trusting the figures."""
    found = list(result["ledger_faults"])
    if result["errors"]:
        found.append(f"Errors: {kinds_in_words(result['errors_by_kind'])}.")
    if result["stalled_tables"]:
        found.append(f"Stalled tables: {result['stalled_tables']:,}.")
    if result["generator_bottleneck"]:
        found.append(result["generator_verdict"])
    if (others := result["other_programs_cores"] or 0) >= _CROWDED_CORES:
        found.append(f"Other programs used {others:.1f} of this machine's cores meanwhile.")
    if result["tables"] < result["asked_tables"] * (_SEATED_IN_TURNOVER if result["stay_s"] else 1):
        found.append(f"Only {result['tables']:,} of {result['asked_tables']:,} tables were seated.")
    if result["table_refusals"]:
        found.append(
            f"Refusals of a new table: {result['table_refusals']:,}, with a retry hint of "
            f"{result['retry_hint_ms']:,} ms. Never seated: {result['refused_tables']:,}."
        )
    offered = result["offered_moves_per_s"]
    by_chance = 2 * math.sqrt(result["tables"]) / result["seconds"]  # slots at the window's edges
    if offered and result["moves_per_s"] + by_chance < offered * _SHORT_OF_THE_RATE:
        found.append(
            f"The tables made {result['moves_per_s'] / offered:.0%} of the moves offered: the room "
            "was slow, or the think time is too short to make up for the pause between hands."
        )
    if result["set_up_errors_by_kind"]:
        found.append(
            f"Errors before the window: {kinds_in_words(result['set_up_errors_by_kind'])}."
        )
    return found


def kinds_in_words(counts: dict[str, int]) -> str:
    return "; ".join(f"{count:,} × {kind}" for kind, count in counts.items())


def facts(result: Figures) -> list[tuple[str, str]]:
    def of(name: str, unit: str = "") -> str:
        return shown(result[name], unit)

    offered = f", of {of('offered_moves_per_s')} offered" if result["offered_moves_per_s"] else ""
    rows = [
        ("moves a second", of("moves_per_s") + offered),
        ("hands a second", f"{of('hands_per_s')}, of {of('mean_hand_moves')} moves each"),
        (
            "acknowledged",
            f"p50 {of('p50_ms', 'ms')}, p99 {of('p99_ms', 'ms')}, longest {of('max_ms', 'ms')}",
        ),
        (
            "at all seats",
            f"p50 {of('all_seats_p50_ms', 'ms')}, p99 {of('all_seats_p99_ms', 'ms')}",
        ),
    ]
    if result["rankings_per_s"]:
        rankings = f"{of('rankings_per_s')} a second, p99 {of('ranking_p99_ms', 'ms')}"
        rows.append(("ranking queries", rankings))
    if result["processes"] is not None:
        memory = f"{of('server_memory_mib', 'MiB')}, {of('server_kib_per_table', 'KiB')} a table"
        if (trend := result["server_memory_mib_per_min"]) is not None:
            memory += f", {trend:+.2f} MiB a minute"
        rows += [
            (
                "server CPU",
                f"{of('server_cpu_us_per_move', 'µs')} a move, {of('server_cores')} cores",
            ),
            ("server memory", memory),
            ("disk", f"{of('disk_bytes_per_hand', 'bytes')} a hand"),
        ]
        if trend is not None:
            each = result["processes"].items()
            trends = (f"{name} {usage['memory_mib_per_min']:+.2f}" for name, usage in each)
            rows.append(("MiB a minute", ", ".join(trends)))
    if result["stay_s"]:
        rows.append(("turnover", f"{result['replaced_tables']:,} tables gave way to new guests"))
    return [
        *rows,
        (
            "generator",
            f"{of('generator_cpu_us_per_move', 'µs')} a move, "
            f"lag p99 {of('generator_lag_p99_ms', 'ms')}",
        ),
        ("set-up", f"sign-in {of('sign_in_s', 's')}, seating {of('seating_s', 's')}"),
        ("faults", f"{result['errors']:,} errors, {result['stalled_tables']:,} stalled tables"),
        ("ledger", AUDIT_WORDS[result["ledger_balanced"]]),
    ]


def in_words(result: Figures) -> str:
    return "\n".join([headline(result), *(f"{name:<16} {text}" for name, text in facts(result))])
