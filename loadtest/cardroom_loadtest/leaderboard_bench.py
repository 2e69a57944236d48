"""What a rank query costs a real leaderboard process, among 100,000 players and among 1,000,000.

    python -m cardroom_loadtest.leaderboard_bench [--players N N ...] [--queries N] [--json]

Queries go one at a time over gRPC, each for a random player, and every answer is checked. The cost
is the CPU time of the whole service process from one answer to the next, read from Linux's clock
for it. The baseline, in the same run, is the plain way: `count(*)` over an index in SQLite.
"""

import argparse
import json
import os
import platform
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from bisect import bisect_right
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import grpc
import psutil

from cardroom_cli.stack.ports import reserve_ports
from cardroom_cli.stack.private import private_room
from cardroom_leaderboard import store
from cardroom_leaderboard.periods import ALL_TIME
from cardroom_leaderboard.sheet import Column
from cardroom_leaderboard.standings import ALL_GAMES, Unsaved
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_proto.v1.leaderboard_pb2_grpc import LeaderboardServiceStub
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.callers import KEY_HEADER, Caller
from cardroom_runtime.clock import now_ms
from cardroom_runtime.database import Database
from cardroom_runtime.migrations import migrate
from cardroom_runtime.settings import Settings
from cardroom_runtime.startup import StartupError

BOARD = pb.Board(measure=pb.BOARD_MEASURE_CHIPS)
HEALTH_CHECK = "/grpc.health.v1.Health/Check"  # what gRPC alone costs
WARM_UP_QUERIES = 20
BASELINE_QUERIES = 200
DEADLINE_S = 30


@dataclass(frozen=True)
class Timing:
    name: str
    cpu_p50_us: float
    cpu_p99_us: float
    round_trip_p50_us: float
    round_trip_p99_us: float


@dataclass(frozen=True)
class Result:
    players: int
    start_s: float
    memory_mib: float
    timings: list[Timing]


class Population:
    def __init__(self, size: int) -> None:
        # In whole chips, so that there are many ties.
        self.won_cents = {
            f"{random.getrandbits(96):024x}": 100 * round(random.gauss(0, 5_000))
            for _ in range(size)
        }
        self._players = list(self.won_cents)
        self._rising = sorted(self.won_cents.values())

    def save_as_checkpoint(self, settings: Settings) -> None:
        tallies = {
            player: tuple(cents if column is Column.CHIPS_CENTS else None for column in Column)
            for player, cents in sorted(self.won_cents.items())
        }
        names = {p: Profile(display_name=f"Player {p[:6]}").SerializeToString() for p in tallies}
        with (
            closing(Database(settings, "leaderboard")) as database,
            database.write_engine.begin() as sql,
        ):
            migrate(sql, database.schema, "cardroom_leaderboard")
            store.save_standings(sql, Unsaved(0, 1, {(ALL_TIME, ALL_GAMES): tallies}, {}), now_ms())
            store.save_names(sql, 1, names)

    def time_ranks(self, name: str, rank_of: Callable[[str], int], pid: int, count: int) -> Timing:
        players = random.choices(self._players, k=WARM_UP_QUERIES + count)
        askers, ranks = iter(players), []
        timing = time_calls(name, lambda: ranks.append(rank_of(next(askers))), pid, count)
        for player, rank in zip(players, ranks, strict=True):
            if rank != len(self._rising) - bisect_right(self._rising, self.won_cents[player]) + 1:
                sys.exit(f"{name} gave a wrong rank.")
        return timing


def time_calls(name: str, call: Callable[[], object], pid: int, count: int) -> Timing:
    cpu_clock = ~pid << 3 | 2  # what clock_getcpuclockid returns
    cpu_ns, round_trips_ns = [time.clock_gettime_ns(cpu_clock)], []
    for _ in range(WARM_UP_QUERIES + count):
        started_ns = time.perf_counter_ns()
        call()
        round_trips_ns.append(time.perf_counter_ns() - started_ns)
        cpu_ns.append(time.clock_gettime_ns(cpu_clock))
    costs_ns = [after - before for before, after in pairwise(cpu_ns)]
    return Timing(name, *_p50_and_p99_us(costs_ns), *_p50_and_p99_us(round_trips_ns))


def _p50_and_p99_us(samples_ns: list[int]) -> tuple[float, float]:
    percentiles = statistics.quantiles(samples_ns[WARM_UP_QUERIES:], n=100)
    return percentiles[49] / 1000, percentiles[98] / 1000


def time_service(settings: Settings, pid: int, population: Population, count: int) -> list[Timing]:
    key = (KEY_HEADER, settings.key("service_key"))
    options = [("grpc.enable_http_proxy", 0), ("grpc.http2.bdp_probe", 0)]
    with grpc.insecure_channel(settings.address("leaderboard"), options) as channel:
        service = LeaderboardServiceStub(channel)

        def my_rank(player: str) -> int:
            request, headers = pb.GetMyRankRequest(board=BOARD), (key, *Caller(player).headers())
            return service.GetMyRank(request, DEADLINE_S, headers).standing.rank

        def around_me(player: str) -> int:
            request, headers = pb.ListAroundMeRequest(board=BOARD), (key, *Caller(player).headers())
            rows = service.ListAroundMe(request, DEADLINE_S, headers).standings
            return next(row.rank for row in rows if row.player.player_id == player)

        check: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(HEALTH_CHECK)
        health = partial(check, b"", DEADLINE_S)
        return [
            time_calls("an empty gRPC call", health, pid, count),
            population.time_ranks("my rank", my_rank, pid, count),
            population.time_ranks("around me", around_me, pid, count),
        ]


def time_baseline(population: Population) -> Timing:
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.execute("CREATE TABLE board (player TEXT PRIMARY KEY, cents INTEGER) WITHOUT ROWID")
        sql.executemany("INSERT INTO board VALUES (?, ?)", sorted(population.won_cents.items()))
        sql.execute("CREATE INDEX by_cents ON board (cents)")

        def rank_of(player: str) -> int:
            own = "SELECT cents FROM board WHERE player = ?"
            query = f"SELECT count(*) + 1 FROM board WHERE cents > ({own})"
            return int(sql.execute(query, (player,)).fetchone()[0])

        return population.time_ranks("baseline: count(*)", rank_of, os.getpid(), BASELINE_QUERIES)


def measure(size: int, queries: int) -> Result:
    population = Population(size)
    with (
        tempfile.TemporaryDirectory(prefix="cardroom-") as folder,
        reserve_ports() as ports,
        private_room({"data_dir": Path(folder), "port": ports[0]}) as room,
    ):
        population.save_as_checkpoint(room.settings)
        started_s = time.perf_counter()
        room.start(["leaderboard"])
        start_s = time.perf_counter() - started_s
        pid = room.processes["leaderboard"].pid
        timings = time_service(room.settings, pid, population, queries)
        memory_mib = psutil.Process(pid).memory_info().rss / 2**20
    return Result(size, start_s, memory_mib, [*timings, time_baseline(population)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Time rank queries beside a plain baseline.")
    parser.add_argument(
        "--players", type=int, nargs="+", default=[100_000, 1_000_000], help="sizes of the board"
    )
    parser.add_argument("--queries", type=int, default=10_000, help="of each kind (default 10000)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    if options.queries < 100 or min(options.players) < 1:
        parser.error("--queries must be at least 100, and --players at least 1")
    if platform.system() != "Linux":
        sys.exit("This benchmark reads another process's CPU clock, which needs Linux.")
    try:
        results = [measure(size, options.queries) for size in options.players]
    except StartupError as error:
        sys.exit(str(error))
    if options.json:
        print(json.dumps({"results": [asdict(result) for result in results]}))
        return
    for result in results:
        print(
            f"\n{result.players:,} players: started in {result.start_s:.1f} s, "
            f"{result.memory_mib:,.0f} MiB\n"
            f"{'µs':20}{'CPU p50':>10}{'CPU p99':>10}{'reply p50':>12}{'reply p99':>12}"
        )
        for each in result.timings:
            print(
                f"{each.name:20}{each.cpu_p50_us:10,.0f}{each.cpu_p99_us:10,.0f}"
                f"{each.round_trip_p50_us:12,.0f}{each.round_trip_p99_us:12,.0f}"
            )


if __name__ == "__main__":
    main()
