"""The stretches of time that boards cover. They turn at 00:00 UTC, and weeks on Monday."""

from typing import NamedTuple

from cardroom_runtime.clock import DAY_MS

_FIRST_MONDAY = 4  # 5 January 1970


class Period(NamedTuple):
    days: int
    first_day: int  # counted from 1 January 1970

    @property
    def started_at_ms(self) -> int:
        return self.first_day * DAY_MS

    @property
    def ends_at_ms(self) -> int:
        return (self.first_day + self.days) * DAY_MS

    def is_over(self, now_ms: int) -> bool:
        return self != ALL_TIME and self.ends_at_ms <= now_ms


ALL_TIME = Period(0, 0)


def day_of(at_ms: int) -> Period:
    return Period(1, at_ms // DAY_MS)


def week_of(at_ms: int) -> Period:
    day = at_ms // DAY_MS
    return Period(7, day - (day - _FIRST_MONDAY) % 7)
