"""Writes Grafana's dashboards to deploy/grafana/dashboards. With --check, fails if they differ."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "deploy" / "grafana" / "dashboards"

GRID_WIDTH = 24
FIGURE_HEIGHT = 4
PLOT_HEIGHT = 8
PLOTS_IN_A_ROW = 3
DATASOURCE = {"type": "prometheus", "uid": "${datasource}"}

Json = dict[str, object]


@dataclass(frozen=True)
class Figure:
    """One number. With a bound, it is red on the wrong side of it and green on the other."""

    title: str
    unit: str
    query: str
    bad_from: float | None = None
    good_from: float | None = None
    decimals: int | None = None


@dataclass(frozen=True)
class Plot:
    title: str
    unit: str
    queries: Mapping[str, str]  # by legend


@dataclass(frozen=True)
class Dashboard:
    name: str
    title: str
    figures: Sequence[Figure]
    plots: Sequence[Plot]
    by_game: bool = False


def rate(counter: str, by: str = "") -> str:
    return total(f"rate({counter}[$__rate_interval])", by)


def total(series: str, by: str = "") -> str:
    return f"sum by ({by}) ({series})" if by else f"sum({series})"


def quantile(share: float, histogram: str, by: str = "") -> str:
    name, brace, matchers = histogram.partition("{")
    buckets = rate(f"{name}_bucket{brace}{matchers}", f"le, {by}" if by else "le")
    return f"histogram_quantile({share}, {buckets})"


def each(label: str, query: str) -> dict[str, str]:
    return {" ".join(f"{{{{{name}}}}}" for name in label.split(", ")): query}


def rates(counter: str, by: str) -> dict[str, str]:
    return each(by, rate(counter, by))


def totals(gauge: str, by: str) -> dict[str, str]:
    return each(by, total(gauge, by))


def peaks(gauge: str, by: str) -> dict[str, str]:
    return each(by, f"max by ({by}) ({gauge})")


def p99s(histogram: str, by: str) -> dict[str, str]:
    return each(by, quantile(0.99, histogram, by))


def percentiles(histogram: str) -> dict[str, str]:
    return {f"p{percent}": quantile(percent / 100, histogram) for percent in (50, 90, 99)}


def in_range(counter: str) -> str:
    return total(f"increase({counter}[$__range])")


def burn(ratio: str, budget: float) -> dict[str, str]:
    windows = ("5m", "1h", "6h")
    return {window: f"cardroom:{ratio}:ratio_rate{window} / {budget}" for window in windows}


def of_game(name: str) -> str:
    return f'cardroom_{name}{{game=~"$game"}}'


PUBLIC_CALLS = 'cardroom_calls_total{service="gateway"}'
FAILED_CALLS = 'cardroom_calls_total{service="gateway", code=~"INTERNAL|UNAVAILABLE"}'
UNHAPPY_CALLS = 'cardroom_calls_total{service="gateway", code!="OK"}'
MOVES = "cardroom_gateway_move_seconds"
QUICK_MOVES = f'{MOVES}_bucket{{le="0.25"}}'
HARD_DECISIONS = of_game("table_hard_decisions_total")
ALL_HARD_DECISIONS = f"clamp_min({rate(HARD_DECISIONS)}, 0.001)"
TOURNAMENTS = f"max by (game, status) ({of_game('tournaments')})"  # replicas all say the same
CHIPS = "max by (account) (cardroom_ledger_balance_cents{%s}) / 100"  # replicas all say the same

SERVICE_LEVELS = Dashboard(
    "service-levels",
    "Service levels",
    [
        Figure(
            "Calls served (aim: 99.9%)",
            "percentunit",
            f"1 - {in_range(FAILED_CALLS)} / {in_range(PUBLIC_CALLS)}",
            good_from=0.999,
            decimals=2,
        ),
        Figure(
            "Moves in 250 ms (aim: 99%)",
            "percentunit",
            f"{in_range(QUICK_MOVES)} / {in_range(f'{MOVES}_count')}",
            good_from=0.99,
            decimals=2,
        ),
        Figure("Players connected", "short", total("cardroom_gateway_players")),
        Figure(
            "Processes down or unready",
            "short",
            'count(up{job="cardroom"}) - (sum(cardroom_ready) or vector(0))',
            bad_from=1,
        ),
    ],
    [
        Plot("Move latency", "s", percentiles(MOVES)),
        Plot("Slow moves, as a multiple of the budget", "short", burn("slow_moves", 0.01)),
        Plot("Failed calls, as a multiple of the budget", "short", burn("failed_calls", 0.001)),
        Plot("Calls", "reqps", rates("cardroom_calls_total", "service")),
        Plot("Public calls refused or failed", "reqps", rates(UNHAPPY_CALLS, "reason")),
        Plot("Call latency, p99", "s", p99s("cardroom_call_seconds", "service")),
        Plot("Event-loop lag, p99", "s", p99s("cardroom_event_loop_lag_seconds", "service")),
        Plot(
            "CPU of the busiest process",
            "percentunit",
            peaks('rate(process_cpu_seconds_total{job="cardroom"}[$__rate_interval])', "service"),
        ),
        Plot("Memory", "bytes", totals('process_resident_memory_bytes{job="cardroom"}', "service")),
        Plot("Connections", "short", totals("cardroom_gateway_connections", "transport")),
        Plot("Garbage collection pauses, p99", "s", p99s("cardroom_gc_pause_seconds", "service")),
        Plot("Processes by version", "short", totals("cardroom_build_info", "version")),
    ],
)

TABLES = Dashboard(
    "tables",
    "Tables",
    [
        Figure("Tables", "short", total(of_game("table_tables"))),
        Figure("Players seated", "short", total(of_game("table_players"))),
        Figure("Moves a second", "short", rate(of_game("table_moves_total")), decimals=1),
        Figure("Faults", "short", in_range(of_game("table_faults_total")), bad_from=1, decimals=0),
    ],
    [
        Plot("Tables", "short", totals(of_game("table_tables"), "game")),
        Plot("Players seated", "short", totals(of_game("table_players"), "game")),
        Plot("Moves", "ops", rates(of_game("table_moves_total"), "game")),
        Plot("Move latency, p99", "s", p99s(of_game("gateway_move_seconds"), "game")),
        Plot("Commit latency, p99", "s", p99s(of_game("table_commit_seconds"), "game")),
        Plot("Hands", "ops", rates(of_game("table_hands_total"), "outcome")),
        Plot("Shards served, of 64", "short", totals(of_game("table_shards"), "game")),
        Plot("Shard moves", "ops", rates(of_game("table_shard_moves_total"), "cause")),
        Plot(
            "Faults and refused tables",
            "ops",
            rates(of_game("table_faults_total"), "result")
            | {"table refused": rate(of_game("table_refused_tables_total"))},
        ),
        Plot("Tournaments", "short", each("status", total(TOURNAMENTS, "status"))),
        Plot("Players in tournaments", "short", peaks(of_game("tournament_players"), "game")),
        Plot(
            "Tournaments' longest wait",
            "s",
            peaks(of_game("tournament_wait_seconds"), "waiting_for"),
        ),
        Plot("Players queueing", "short", peaks(of_game("tickets_waiting"), "game")),
        Plot("Matchmaking wait", "s", percentiles(of_game("ticket_wait_seconds"))),
        Plot(
            "Frames waiting for gateways",
            "short",
            totals(of_game("table_link_backlog_frames"), "game"),
        ),
        Plot(
            "Hard bots' decisions, by step",
            "percentunit",
            each("step", f"{rate(HARD_DECISIONS, 'step')} / scalar({ALL_HARD_DECISIONS})"),
        ),
    ],
    by_game=True,
)

MONEY = Dashboard(
    "money",
    "Money",
    [
        Figure(
            "Faults in the last audit", "short", "max(cardroom_ledger_audit_faults)", bad_from=1
        ),
        Figure(
            "Since the last audit",
            "s",
            "time() - max(cardroom_ledger_audit_timestamp_seconds > 0)",
            bad_from=13 * 3600,
        ),
        Figure("Wallets", "short", "max(cardroom_ledger_wallets)"),
        Figure("Open holds", "short", "max(cardroom_ledger_open_holds)"),
    ],
    [
        Plot("Players' chips", "short", each("account", CHIPS % 'account=~"available|held"')),
        Plot("The house's chips", "short", each("account", CHIPS % 'account!~"available|held"')),
        Plot("Transfers", "ops", {"booked": rate("cardroom_ledger_transfers_total")}),
        Plot("Unsettled hands", "short", totals("cardroom_table_unsettled_hands", "game")),
        Plot("Outbox", "short", totals("cardroom_table_outbox_operations", "game")),
        Plot("Outbox lag", "s", peaks("cardroom_table_outbox_lag_seconds", "game")),
        Plot("Ledger commit latency", "s", percentiles('cardroom_batch_seconds{queue="ledger"}')),
        Plot("Voided hands", "ops", rates('cardroom_table_hands_total{outcome="voided"}', "game")),
        Plot("Audit duration", "s", {"last": "max(cardroom_ledger_audit_duration_seconds)"}),
    ],
)

BUS_AND_DATABASE = Dashboard(
    "bus-and-database",
    "Bus and database",
    [
        Figure(
            "Processes cut off from NATS", "short", "sum(1 - cardroom_bus_connected)", bad_from=1
        ),
        Figure("Worst consumer lag", "s", "max(cardroom_feed_lag_seconds)", bad_from=60),
        Figure(
            "Database errors",
            "short",
            in_range("cardroom_database_errors_total"),
            bad_from=1,
            decimals=0,
        ),
        Figure(
            "Commits of unknown outcome",
            "short",
            in_range("cardroom_database_unconfirmed_commits_total"),
            bad_from=1,
            decimals=0,
        ),
    ],
    [
        Plot(
            "Transactions", "ops", rates("cardroom_database_transaction_seconds_count", "service")
        ),
        Plot(
            "Write latency, p99",
            "s",
            p99s('cardroom_database_transaction_seconds{kind="write"}', "service"),
        ),
        Plot(
            "Read latency, p99",
            "s",
            p99s('cardroom_database_transaction_seconds{kind="read"}', "service"),
        ),
        Plot("Transactions queued", "short", totals("cardroom_database_queue_depth", "service")),
        Plot("Items awaiting a batch", "short", totals("cardroom_batch_waiting_items", "queue")),
        Plot("Database errors", "ops", rates("cardroom_database_errors_total", "cause")),
        Plot("Consumer lag, by feed", "s", peaks("cardroom_feed_lag_seconds", "source")),
        Plot("Messages queued for NATS", "short", totals("cardroom_bus_queue_depth", "service")),
        Plot("Messages dropped", "ops", rates("cardroom_bus_dropped_messages_total", "service")),
    ],
)


def figure_json(figure: Figure) -> Json:
    colours, bound = ["text"], None
    if figure.bad_from is not None:
        colours, bound = ["green", "red"], figure.bad_from
    elif figure.good_from is not None:
        colours, bound = ["red", "green"], figure.good_from
    steps = [{"color": c, "value": v} for c, v in zip(colours, (None, bound), strict=False)]
    defaults: Json = {"unit": figure.unit, "thresholds": {"mode": "absolute", "steps": steps}}
    if figure.decimals is not None:
        defaults["decimals"] = figure.decimals
    return {
        "type": "stat",
        "title": figure.title,
        "targets": [{"refId": "A", "expr": figure.query, "instant": True}],
        "fieldConfig": {"defaults": defaults},
        "options": {"graphMode": "none", "reduceOptions": {"calcs": ["lastNotNull"]}},
    }


def plot_json(plot: Plot) -> Json:
    look = {"fillOpacity": 8, "showPoints": "never", "axisSoftMin": 0}
    return {
        "type": "timeseries",
        "title": plot.title,
        "targets": [
            {"refId": chr(ord("A") + index), "expr": query, "legendFormat": legend}
            for index, (legend, query) in enumerate(plot.queries.items())
        ],
        "fieldConfig": {"defaults": {"unit": plot.unit, "custom": look}},
        "options": {"tooltip": {"mode": "multi", "sort": "desc"}},
    }


def panels(dashboard: Dashboard) -> Iterator[Json]:
    """A row of figures, and the plots under it."""
    width = GRID_WIDTH // len(dashboard.figures)
    for column, figure in enumerate(dashboard.figures):
        place = {"x": column * width, "y": 0, "w": width, "h": FIGURE_HEIGHT}
        yield figure_json(figure) | {"gridPos": place}
    width = GRID_WIDTH // PLOTS_IN_A_ROW
    for index, plot in enumerate(dashboard.plots):
        row, column = divmod(index, PLOTS_IN_A_ROW)
        top = FIGURE_HEIGHT + row * PLOT_HEIGHT
        place = {"x": column * width, "y": top, "w": width, "h": PLOT_HEIGHT}
        yield plot_json(plot) | {"gridPos": place}


def variables(dashboard: Dashboard) -> Iterator[Json]:
    yield {"name": "datasource", "label": "Source", "type": "datasource", "query": "prometheus"}
    if dashboard.by_game:
        yield {
            "name": "game",
            "label": "Game",
            "type": "query",
            "datasource": DATASOURCE,
            "query": "label_values(cardroom_table_tables, game)",
            "refresh": 2,  # whenever the time range changes
            "multi": True,
            "includeAll": True,
            "allValue": ".+",
            "current": {"text": "All", "value": "$__all"},
        }


def dashboard_json(dashboard: Dashboard) -> Json:
    return {
        "uid": f"cardroom-{dashboard.name}",
        "title": dashboard.title,
        "description": "Generated by scripts/generate_dashboards.py.",
        "tags": ["cardroom"],
        "schemaVersion": 39,
        "time": {"from": "now-1h", "to": "now"},
        "refresh": "30s",
        "graphTooltip": 1,  # one crosshair for all plots
        "links": [{"type": "dashboards", "tags": ["cardroom"], "keepTime": True}],
        "templating": {"list": list(variables(dashboard))},
        "panels": [
            {"id": number, "datasource": DATASOURCE, **panel}
            for number, panel in enumerate(panels(dashboard), start=1)
        ],
    }


def main() -> None:
    wanted = {
        FOLDER / f"{dashboard.name}.json": json.dumps(dashboard_json(dashboard), indent=2) + "\n"
        for dashboard in (SERVICE_LEVELS, TABLES, MONEY, BUS_AND_DATABASE)
    }
    if "--check" not in sys.argv[1:]:
        for path, text in wanted.items():
            path.write_text(text)
    elif any(not path.exists() or path.read_text() != text for path, text in wanted.items()):
        sys.exit("The dashboards are out of date; run `python scripts/generate_dashboards.py`.")


if __name__ == "__main__":
    main()
