"""Lines up periodic work, because waking a process costs more than most of what it then does."""

import time

# A timer may fire this much early, and must not then be set for the same beat again.
_EARLY_S = 0.01


def until_beat_s(period_s: float) -> float:
    """The time until the next multiple of the period, on a clock that the whole machine shares."""
    if period_s <= _EARLY_S:
        return period_s
    return period_s + _EARLY_S - (time.monotonic() + _EARLY_S) % period_s
