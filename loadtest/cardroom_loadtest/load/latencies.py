"""Durations, rounded up to a step and kept to three digits in an HdrHistogram."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from hdrh.histogram import HdrHistogram  # type: ignore[import-untyped]

_STEP_US = 50
_LONGEST_US = 3_600 * 1_000_000


class Latencies:
    def __init__(self) -> None:
        self._histogram = HdrHistogram(1, _LONGEST_US, 3)

    def add(self, samples_s: Iterable[float]) -> None:
        # Recording each by itself would take a core from the servers for too long.
        steps = Counter([math.ceil(sample_s * 1e6 / _STEP_US) for sample_s in samples_s])
        for step, count in steps.items():
            self._histogram.record_value(min(step * _STEP_US, _LONGEST_US), count)

    @property
    def count(self) -> int:
        return int(self._histogram.get_total_count())

    def percentile_ms(self, percent: float) -> float | None:
        """The value that this share of the samples don't exceed. None if there are no samples."""
        return self.percentiles_ms([percent])[0]

    def percentiles_ms(self, percents: Sequence[float]) -> list[float | None]:
        if not self.count:
            return [None] * len(percents)
        values_us = self._histogram.get_percentile_to_value_dict(list(percents))
        return [round(values_us[percent] / 1000, 2) for percent in percents]


def quick_percentiles_ms(samples_s: Iterable[float], *percents: float) -> list[float | None]:
    """For one second's samples, which are cheaper to sort than to put in a histogram."""
    ordered = sorted(samples_s)
    return [
        round(ordered[math.ceil(len(ordered) * percent / 100) - 1] * 1000, 2) if ordered else None
        for percent in percents
    ]
