"""How many people played on each day, which is the length of that day's board of all games."""

from collections.abc import Callable

from cardroom_leaderboard.counting.aggregate import ALL_GAMES, Column
from cardroom_leaderboard.counting.periods import Kind, Period
from cardroom_leaderboard.serving.boards import Boards
from cardroom_room.players.ids import ORDINARY_REALM
from cardroom_runtime.clock import DAY_MS

# A ban or an annulment changes a finished day, so its count is not kept for good.
KEPT_MS = DAY_MS // 24


class DailyPlayers:
    """It keeps finished days' counts, since each takes a read of that day's whole board."""

    def __init__(self, boards: Callable[[], Boards]) -> None:
        self._boards = boards
        self._finished: dict[Period, int] = {}
        self._kept_since_ms = 0

    async def count(self, day_count: int, now_ms: int) -> list[tuple[Period, int]]:
        """Oldest first, and the last is today."""
        if not 0 <= now_ms - self._kept_since_ms < KEPT_MS:
            self._finished, self._kept_since_ms = {}, now_ms
        calendar, at_ms = self._boards().standings.plan.calendar, now_ms
        counts: list[tuple[Period, int]] = []
        while len(counts) < day_count and (day := calendar.latest(Kind.DAY, at_ms)):
            counts.append((day, await self._count(day, now_ms)))
            at_ms = day.started_at_ms - 1
        return counts[::-1]

    async def _count(self, day: Period, now_ms: int) -> int:
        if day in self._finished:
            return self._finished[day]
        boards = self._boards()
        is_finished = day.ends_at_ms <= boards.standings.frozen_through_ms
        count = len(
            await boards.open(day, ALL_GAMES, Column.CHIPS_CENTS, ORDINARY_REALM, "", now_ms)
        )
        if is_finished:
            self._finished[day] = count
        return count
