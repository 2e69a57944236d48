"""A tournament's result in words."""

from cardroom_games import registry
from cardroom_loadtest.load.results.figures import Figures
from cardroom_loadtest.load.results.summary import AUDIT_WORDS, kinds_in_words, shown
from cardroom_proto.words import chips


def has_failed(result: Figures) -> bool:
    return bool(_faults(result))


def warnings(result: Figures) -> list[str]:
    found = _faults(result)
    if result["generator_bottleneck"]:
        found.append("The generator was short of CPU, so the latencies overstate the room's.")
    return found


def _faults(result: Figures) -> list[str]:
    found = list(result["ledger_faults"])
    if result["errors"]:
        found.append(f"Errors: {kinds_in_words(result['errors_by_kind'])}.")
    if result["placed"] != result["entrants"]:
        found.append("Not every entrant was placed.")
    if result["paid_cents"] != result["pool_cents"]:
        found.append("The prizes in the players' statements don't add up to the pool.")
    return found


def in_words(result: Figures) -> str:
    def of(name: str, unit: str = "") -> str:
        return shown(result[name], unit)

    def spread(prefix: str) -> str:
        p50, p99, longest = (of(f"{prefix}{part}_ms", "ms") for part in ("p50", "p99", "max"))
        return f"p50 {p50}, p99 {p99}, longest {longest}"

    rows = {
        "all dealt in": f"{of('dealt_in_s', 's')} after the start",
        "moves": f"{of('moves')} in {of('hands')} hands: {spread('')}",
        "table changes": f"{of('table_changes')}: {spread('table_change_')}",
        "placed": of("placed"),
        "paid": f"{chips(result['paid_cents'])}, of a pool of {chips(result['pool_cents'])}",
        "CPU": f"servers {of('server_cores')} cores, generator {of('generator_cores')}",
        "faults": f"{of('errors')} errors",
        "ledger": AUDIT_WORDS[result["ledger_balanced"]],
    }
    game = registry.get(result["game"]).title
    headline = f"A tournament of {game}, {of('entrants')} entrants, {result['seconds']:.0f} s"
    return "\n".join([headline, *(f"{name:<16} {text}" for name, text in rows.items())])
