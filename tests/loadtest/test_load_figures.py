"""How what was seen becomes figures."""

import subprocess
import sys
from contextlib import closing

import pytest

from cardroom_loadtest import commit_bench, peer_bench
from cardroom_loadtest.load.latencies import Latencies
from cardroom_loadtest.load.results.figures import generator_verdict, memory_trend_mib_per_min
from cardroom_loadtest.load.results.usage import Meter
from cardroom_supervisor.processes.process_group import ProcessGroup

WORK = """
import sys, time
ballast = b"x" * (64 << 20)
while time.process_time() < 0.3: pass
print(flush=True)
sys.stdin.read()
"""


def test_a_server_is_charged_for_its_children_and_its_earlier_runs():
    def start():
        # The shell stays as the parent, as PostgreSQL's first process does.
        command = ["/bin/sh", "-c", '"$0" -c "$1"; true', sys.executable, WORK]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=group.id)

    with closing(ProcessGroup()) as group:
        meter = Meter(lambda: {"server": server.pid})
        usages = []
        for _ in range(2):
            with start() as server:
                server.stdout.readline()
                usages.append(meter.read()["server"])
    assert usages[0].cpu_s >= 0.27
    assert usages[0].memory_bytes >= 64 << 20
    assert usages[1].cpu_s >= usages[0].cpu_s + 0.27
    assert meter.restarts == 1


def test_percentiles_are_never_flattering():
    latencies = Latencies()
    assert latencies.percentile_ms(50) is None
    latencies.add([0.002_01] * 980 + [0.5] * 19 + [7.0])
    p50, p99, longest = latencies.percentiles_ms([50, 99, 100])
    assert (latencies.count, p50) == (1_000, 2.05)
    assert 500 <= p99 <= 501
    assert 7_000 <= longest <= 7_010


@pytest.mark.parametrize(
    ("cores", "lag_ms", "p99_ms", "words"),
    [(0.9, 1, 20, "90% of a core"), (0.3, 60, 80, "60 ms late")],
)
def test_the_generator_owns_up_to_being_the_bottleneck(cores, lag_ms, p99_ms, words):
    assert words in generator_verdict(cores, lag_ms, p99_ms)


@pytest.mark.parametrize(("lag_ms", "p99_ms"), [(60, 900), (4, 5), (None, None)])
def test_a_slow_room_or_a_timers_noise_is_not_blamed_on_it(lag_ms, p99_ms):
    assert generator_verdict(0.3, lag_ms, p99_ms) is None


def test_the_memory_trend_tells_a_leak_from_a_cache_that_fills():
    def trend(mib_at, seconds=600):
        return memory_trend_mib_per_min(range(seconds), list(map(mib_at, range(seconds))))

    assert trend(lambda s: 700 + s / 20) == 3
    assert trend(lambda s: 700 + min(s, 200)) == 0
    assert trend(lambda s: 700 + s, seconds=10) is None


def test_the_peer_comparison_takes_medians_and_distrusts_unequal_rates():
    def run(cpu_us, rate=2_000):
        return dict.fromkeys(peer_bench.COLUMNS, rate) | {"server_cpu_us_per_move": cpu_us}

    fair = peer_bench.compare({"cardroom": [run(300), run(900), run(290)], "colyseus": [run(240)]})
    unfair = peer_bench.compare({"cardroom": [run(300, 1_500)], "colyseus": [run(240)]})
    assert (fair["cpu_ratio"], fair["equal_rates"]) == (1.25, True)
    assert "no fair comparison" in peer_bench.in_words(unfair)


def test_the_commit_comparison_groups_processes_and_gives_medians_and_ranges():
    def run(host_us, errors=0):
        cpu_us = {"table-big_two": host_us, "gateway": 70, "gateway-2": 50, "nats": 5, "ledger": 25}
        result = {"moves": 9, "moves_per_s": 2_000, "p99_ms": 30, "ledger_balanced": True}
        result["processes"] = {name: {"cpu_us_per_move": us} for name, us in cpu_us.items()}
        return commit_bench.figures_of(result | {"errors": errors, "stalled_tables": 0})

    result = commit_bench.compare(
        {"baseline": [run(250), run(900), run(240)], "current": [run(150, errors=2)]}
    )
    assert result["baseline"]["total_us"] == {"median": 400, "least": 390, "most": 1_050}
    medians = {row: spread["median"] for row, spread in result["current"].items()}
    assert [medians[row] for row in ("host_us", "gateway_us", "rest_us")] == [150, 120, 30]
    assert (medians["failures"], result["cpu_ratio"]) == (2, 0.75)
    assert "400 (390–1,050)" in commit_bench.in_words(result, "HEAD")
