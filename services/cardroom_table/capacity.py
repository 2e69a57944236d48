"""When a host takes no more tables, so that those in play stay healthy."""

from cardroom_proto.refusals import Refusal
from cardroom_table.settings import TableSettings

# With fewer tables than this, whatever makes moves slow is not their number.
BUSY_TABLES = 500
RETRY_MS = 5_000


def refusal_for(settings: TableSettings, open_tables: int, move_latency_ms: int) -> Refusal | None:
    if open_tables >= settings.max_tables_per_host:
        setting = "max_tables_per_host"
    elif open_tables >= BUSY_TABLES and move_latency_ms > settings.overload_latency_ms:
        setting = "overload_latency_ms"
    else:
        return None
    problem = "The room has all the tables that it can serve."
    return Refusal("OVERLOADED", problem, retry_after_ms=RETRY_MS, setting=setting)
