import pytest

from cardroom_table.capacity import refusal_for
from cardroom_table.settings import TableSettings

SETTINGS = TableSettings(max_tables_per_host=1_000, overload_latency_ms=50)


@pytest.mark.parametrize(
    ("tables", "latency_ms", "setting"),
    [
        (999, 50, None),
        (499, 5_000, None),
        (500, 51, "overload_latency_ms"),
        (1_000, 0, "max_tables_per_host"),
    ],
)
def test_a_host_refuses_tables_when_it_is_full_or_busy_and_slow(tables, latency_ms, setting):
    refusal = refusal_for(SETTINGS, tables, latency_ms)
    assert (refusal and refusal.retryable and refusal.metadata["setting"]) == setting
