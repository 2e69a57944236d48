"""The measured part of a test: its samples, and the figures that follow from them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from cardroom_loadtest.load.latencies import Latencies, quick_percentiles_ms
from cardroom_loadtest.load.results.usage import Usage, total
from cardroom_loadtest.load.tally import Gauges, Tally

MIB = 1024 * 1024
CURVE_PERCENTS = (0.1, 10, 25, 50, 75, 90, 95, 98, 99, 99.5, 99.8, 99.9, 99.95, 99.99)

_TIMED = ("answer_s", "all_seats_s", "lag_s", "hand_gap_s", "ranking_s")
_COUNTED = [each.name for each in fields(Tally) if each.name not in _TIMED]


@dataclass(frozen=True, slots=True)
class Sample:
    at_s: float
    gauges: Gauges
    servers: Mapping[str, Usage] | None
    generators: Mapping[str, Usage]
    machine_busy_s: float


def ratio(amount: float | None, whole: float, digits: int = 1) -> float | None:
    return round(amount / whole, digits) if amount is not None and whole else None


class Window:
    def __init__(self, first: Sample) -> None:
        self.first = self.last = first
        self.counts = Tally()  # without the durations, which are in `latencies`
        self.latencies = {name: Latencies() for name in _TIMED}
        self.series: list[dict[str, Any]] = []
        # By process, for each point of the series.
        self.memory_mib: defaultdict[str, list[float]] = defaultdict(list)

    @property
    def seconds(self) -> float:
        return self.last.at_s - self.first.at_s

    def add(self, tally: Tally, sample: Sample) -> None:
        self._add_durations(tally)
        self.counts += Tally(**{name: getattr(tally, name) for name in _COUNTED})
        before, self.last = self.last, sample
        length_s = sample.at_s - before.at_s
        p50_ms, p99_ms = quick_percentiles_ms(tally.answer_s, 50, 99)
        for name, usage in (sample.servers or {}).items():
            self.memory_mib[name].append(usage.memory_bytes / MIB)
        self.series.append(
            {
                "at_s": round(self.seconds, 1),
                "tables": sample.gauges.tables,
                "moves_per_s": ratio(tally.moves, length_s),
                "hands_per_s": ratio(tally.hands, length_s),
                "p50_ms": p50_ms,
                "p99_ms": p99_ms,
                "errors": tally.errors.total(),
                "server_cores": ratio(cpu_between_s(before.servers, sample.servers), length_s, 3),
                "generator_cores": ratio(
                    cpu_between_s(before.generators, sample.generators), length_s, 3
                ),
                "server_memory_mib": memory_mib(sample.servers),
            }
        )

    def add_stragglers(self, tally: Tally) -> None:
        """What was due in the window and ended after it counts as latency, but not as rate."""
        self._add_durations(tally)
        self.counts += Tally(errors=tally.errors, retry_hint_s=tally.retry_hint_s)

    def _add_durations(self, tally: Tally) -> None:
        for name, latencies in self.latencies.items():
            latencies.add(getattr(tally, name))


def cpu_between_s(
    before: Mapping[str, Usage] | None, after: Mapping[str, Usage] | None
) -> float | None:
    return None if before is None or after is None else total(after).cpu_s - total(before).cpu_s


def memory_mib(usages: Mapping[str, Usage] | None) -> float | None:
    return None if usages is None else round(total(usages).memory_bytes / MIB, 1)
