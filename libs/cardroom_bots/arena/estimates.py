"""A mean and its 95% interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Self

_Z = NormalDist().inv_cdf(0.975)
# Student's t, for the degrees of freedom at which the series below is poor.
_SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> Self:
        """From two or more independent samples."""
        mean = fmean(samples)
        margin = _student_t(len(samples) - 1) * stdev(samples) / sqrt(len(samples))
        return cls(mean, mean - margin, mean + margin)


def _student_t(freedom: int) -> float:
    """The 97.5th percentile, by the Cornish-Fisher series."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _SMALL_T.get(freedom, _Z + first / freedom + second / freedom**2 + third / freedom**3)
