"""When a host takes a new table, so that those in play stay healthy.

Seating a table costs as much as dozens of moves, so a rush would fill the CPU long before the new
tables' moves do. A busy host therefore spaces its openings. The pace rises while moves stay quick;
when they are slow it halves, and nothing opens until they have been quick for a while.
"""

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_table.settings import TableSettings

# With fewer tables than this, whatever makes moves slow is not their number.
BUSY_TABLES = 500
CALM_S = 1.0
FORGOTTEN_AFTER_S = 15.0
LONGEST_WAIT_S = 1.5  # well within a seating call's deadline
RETRY_MS = 5_000
TIMER_SLACK_S = 0.01

# In tables a second.
SLOWEST_PACE = 2.0
OPENING_PACE = 90.0  # the most after a lull
FASTEST_PACE = 150.0
PACE_GAIN = 0.3  # for each table that opens


class Capacity:
    def __init__(self, settings: TableSettings) -> None:
        self._settings = settings
        self._pace = OPENING_PACE
        self._calm_from_s = 0.0
        self._next_s = 0.0

    def note_latency(self, move_latency_ms: int, now_s: float) -> None:
        """As a gateway sees it."""
        if move_latency_ms > self._settings.overload_latency_ms:
            if now_s > max(self._calm_from_s, self._next_s) + FORGOTTEN_AFTER_S:
                self._pace = OPENING_PACE
            if now_s >= self._calm_from_s:
                self._pace = max(self._pace / 2, SLOWEST_PACE)
            self._calm_from_s = now_s + CALM_S

    def wait_s(self, open_tables: int, now_s: float) -> float:
        """Books a new table's turn, and says how far off that is. Raises OVERLOADED."""
        self._check_is_not_full(open_tables)
        if open_tables < BUSY_TABLES:
            return 0
        turn_s = max(now_s, self._next_s, self._calm_from_s)
        if turn_s - now_s > LONGEST_WAIT_S:
            raise _no_room("overload_latency_ms")
        if now_s > self._next_s + CALM_S:
            is_forgotten = now_s > self._calm_from_s + FORGOTTEN_AFTER_S
            self._pace = OPENING_PACE if is_forgotten else min(self._pace, OPENING_PACE)
        self._next_s = turn_s + 1 / self._pace
        return turn_s - now_s

    def take_turn(self, open_tables: int, now_s: float) -> None:
        """After the wait. Raises OVERLOADED if moves have been slow meanwhile."""
        self._check_is_not_full(open_tables)
        if open_tables >= BUSY_TABLES and now_s + TIMER_SLACK_S < self._calm_from_s:
            raise _no_room("overload_latency_ms")
        self._pace = min(self._pace + PACE_GAIN, FASTEST_PACE)

    def _check_is_not_full(self, open_tables: int) -> None:
        if open_tables >= self._settings.max_tables_per_host:
            raise _no_room("max_tables_per_host")


class Reservations:
    """The tables that controllers are about to open. Other tables must leave room for them."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[set[str], float]] = {}  # by controller, with when it ends

    def keep(self, controller: str, table_ids: set[str], until_s: float) -> None:
        self._kept[controller] = table_ids, until_s

    def use(self, controller: str, table_id: str) -> None:
        if controller in self._kept:
            self._kept[controller][0].discard(table_id)

    def table_count(self, now_s: float) -> int:
        self._kept = {name: kept for name, kept in self._kept.items() if now_s < kept[1]}
        return sum(len(table_ids) for table_ids, _ in self._kept.values())


def _no_room(setting: str) -> Refusal:
    problem = "The room has all the tables that it can serve."
    return Refusal(Reason.OVERLOADED, problem, retry_after_ms=RETRY_MS, setting=setting)
