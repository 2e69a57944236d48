"""The wall clock, in the unit that the API uses."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000
