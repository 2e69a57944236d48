"""How many four-player hands a real ledger process settles a second, over gRPC and synced to disk.

    python -m cardroom_loadtest.ledger_bench [--tables N] [--seconds S] [--database-url URL]

The baseline, in the same run and folder, is the plain way: one synced SQLite transaction a hand.
"""

import asyncio
import json
import random
import secrets
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import cycle, islice
from pathlib import Path

import psutil
import uvloop

from cardroom_loadtest.benchmark import new_parser, within
from cardroom_loadtest.load.target import stored_bytes
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Fund, Grant, Operation, Settle
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerRequest
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_room.tables.ids import table_id_for
from cardroom_runtime.clock import now_ms
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.rpc.client import open_channel
from cardroom_supervisor.processes.process import stop_all
from cardroom_supervisor.room.private import temporary_room
from cardroom_supervisor.room.room import Room

GAME = "big_two"
STAKE_CENTS = 1_000
POINTS = (33, 23, -12, -44)
WORST_LOSS_CENTS = 74 * STAKE_CENTS
DEEP_POCKETS_CENTS = 10**9  # nobody runs out during a run

CALLERS = 10
TABLES_A_CALL = 50
DEADLINE_S = 300


@dataclass(frozen=True)
class Result:
    name: str
    hands: int
    hands_per_s: float
    cpu_us_per_hand: float
    bytes_per_hand: float | None = None


class Table:
    """Sends the ledger what a table host would, with ids of the real lengths."""

    def __init__(self, *, refills: bool) -> None:
        self.id = table_id_for(GAME, secrets.token_hex())
        self.seats = [(secrets.token_hex(12), secrets.token_hex(12)) for _ in POINTS]
        self._refills = refills
        self._target_cents = WORST_LOSS_CENTS if refills else DEEP_POCKETS_CENTS

    def sit_down(self) -> Iterator[Operation]:
        for player_id, hold_id in self.seats:
            grant = Grant(player_id=player_id, cents=DEEP_POCKETS_CENTS)
            yield Operation(key=f"grant:{player_id}", grant=grant)
            yield self._fund(player_id, hold_id, "first")

    def play(self) -> Iterator[Operation]:
        hand = Settle(
            hand_id=secrets.token_hex(16),
            table_id=self.id,
            game=GAME,
            stake_cents=STAKE_CENTS,
            ended_at_ms=now_ms(),
            ranked=True,
        )
        for (player_id, hold_id), points in zip(self.seats, random.sample(POINTS, 4), strict=True):
            cents = points * STAKE_CENTS
            hand.seats.add(player_id=player_id, hold_id=hold_id, points=points, payout_cents=cents)
        yield Operation(key=f"hand:{hand.hand_id}", settle=hand)
        for seat in hand.seats:
            if self._refills and seat.payout_cents < 0:
                yield self._fund(seat.player_id, seat.hold_id, hand.hand_id)

    def _fund(self, player_id: str, hold_id: str, occasion: str) -> Operation:
        fund = Fund(
            hold_id=hold_id,
            player_id=player_id,
            table_id=self.id,
            game=GAME,
            target_cents=self._target_cents,
        )
        return Operation(key=f"fund:{hold_id}:{occasion}", fund=fund)


class Bench:
    def __init__(self, room: Room) -> None:
        address, key = room.settings.address("ledger"), room.settings.key
        self._ledger = LedgerServiceStub(open_channel(address, key("service_key")))
        self.operator = LedgerOperatorServiceStub(open_channel(address, key("operator_key")))
        self._process = psutil.Process(room.processes["ledger"].pid)
        self._settings = room.settings

    async def measure(self, name: str, tables: list[Table], seconds: float) -> Result:
        for start in range(0, len(tables), TABLES_A_CALL):
            await self._send(tables[start : start + TABLES_A_CALL], Table.sit_down)
        # Hands end in no particular order, so they touch rows all over the ledger.
        random.shuffle(tables)
        bytes_before, cpu_before_s = stored_bytes(self._settings)["ledger"], self._cpu_s()
        started_s = time.perf_counter()
        callers = (self._play(tables[n::CALLERS], started_s + seconds) for n in range(CALLERS))
        hands = sum(await asyncio.gather(*callers))
        return Result(
            name,
            hands,
            hands_per_s=hands / (time.perf_counter() - started_s),
            cpu_us_per_hand=(self._cpu_s() - cpu_before_s) / hands * 1e6,
            bytes_per_hand=(stored_bytes(self._settings)["ledger"] - bytes_before) / hands,
        )

    async def _play(self, tables: list[Table], until_s: float) -> int:
        turns, hands = cycle(tables), 0
        while not hands or time.perf_counter() < until_s:
            await self._send(list(islice(turns, TABLES_A_CALL)), Table.play)
            hands += TABLES_A_CALL
        return hands

    async def _send(
        self, tables: Sequence[Table], step: Callable[[Table], Iterator[Operation]]
    ) -> None:
        request = ApplyRequest(operations=[each for table in tables for each in step(table)])
        for outcome in (await self._ledger.Apply(request, timeout=DEADLINE_S)).outcomes:
            if outcome.HasField("refusal"):
                raise RuntimeError(f"The ledger refused an operation: {outcome.refusal.message}")

    def _cpu_s(self) -> float:
        return sum(self._process.cpu_times()[:2])  # user and system


async def measure_ledger(room: Room, table_count: int, seconds: float) -> list[Result]:
    bench = Bench(room)
    if (await bench.operator.AuditLedger(AuditLedgerRequest(), timeout=DEADLINE_S)).last_number:
        raise RuntimeError("That database already has a ledger; give an empty one.")
    results = [
        await bench.measure(name, [Table(refills=refills) for _ in range(table_count)], seconds)
        for name, refills in (("settlement", False), ("settlement and two refills", True))
    ]
    audit = await bench.operator.AuditLedger(AuditLedgerRequest(), timeout=DEADLINE_S)
    if not audit.balanced:
        raise RuntimeError(f"The audit failed: {' '.join(audit.faults)}")
    return results


def measure_baseline(path: Path, table_count: int, seconds: float) -> Result:
    """No RPC, checks or events: a key, four updates and four postings."""
    tables = [Table(refills=False) for _ in range(table_count)]
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE hands (id TEXT PRIMARY KEY);"
            "CREATE TABLE holds (id TEXT PRIMARY KEY, cents INTEGER DEFAULT 0);"
            "CREATE TABLE postings (hand TEXT, hold TEXT, cents INTEGER);"
            "CREATE INDEX statements ON postings (hold);"
        )
        with sql:
            holds = [(hold_id,) for table in tables for _, hold_id in table.seats]
            sql.executemany("INSERT INTO holds (id) VALUES (?)", holds)
        hands, started_s, cpu_before_s = 0, time.perf_counter(), time.process_time()
        while not hands or time.perf_counter() < started_s + seconds:
            hand_id, seats = secrets.token_hex(16), random.choice(tables).seats
            payouts = [(p * STAKE_CENTS, hold) for p, (_, hold) in zip(POINTS, seats, strict=True)]
            with sql:
                sql.execute("INSERT INTO hands VALUES (?)", (hand_id,))
                sql.executemany("UPDATE holds SET cents = cents + ? WHERE id = ?", payouts)
                postings = [(hand_id, hold, cents) for cents, hold in payouts]
                sql.executemany("INSERT INTO postings VALUES (?, ?, ?)", postings)
            hands += 1
    return Result(
        "baseline: a transaction a hand",
        hands,
        hands_per_s=hands / (time.perf_counter() - started_s),
        cpu_us_per_hand=(time.process_time() - cpu_before_s) / hands * 1e6,
    )


def run(table_count: int, seconds: float, database_url: str | None) -> list[Result]:
    with temporary_room({"database_url": database_url}) as room:
        room.start(["ledger"])
        results = uvloop.run(measure_ledger(room, table_count, seconds))
        stop_all(room.processes.values())
        path = room.settings.data_dir / "baseline.sqlite3"
        return [*results, measure_baseline(path, table_count, seconds)]


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--tables", type=within(CALLERS), default=5_000, help="of four players")
    parser.add_argument("--seconds", type=float, default=10, help="for each figure")
    parser.add_argument("--database-url", help="an empty PostgreSQL database, instead of SQLite")
    options = parser.parse_args()
    try:
        results = run(options.tables, options.seconds, options.database_url)
    except (RuntimeError, StartupError) as error:
        sys.exit(str(error))
    if options.json:
        print(json.dumps({"results": [asdict(result) for result in results]}))
        return
    print(f"{'':32}{'hands/s':>10}{'CPU µs/hand':>14}{'bytes/hand':>12}")
    for result in results:
        size = f"{result.bytes_per_hand:,.0f}" if result.bytes_per_hand is not None else ""
        print(
            f"{result.name:32}{result.hands_per_s:10,.0f}{result.cpu_us_per_hand:14,.0f}{size:>12}"
        )


if __name__ == "__main__":
    main()
