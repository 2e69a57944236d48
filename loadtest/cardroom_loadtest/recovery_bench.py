"""How long hands pause when their host dies, freezes or is restarted, beside play with no fault.

    python -m cardroom_loadtest.recovery_bench [--tables N] [--trials N] [--database D] [--json]

A trial's figure is the longest that any player waited between two moves at their table. Processes
start as `cardroom up` starts them, and on SQLite its supervisor restarts them.
"""

import asyncio
import json
import os
import signal
import statistics
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import asdict, dataclass

import uvloop

from cardroom_client import Endpoints
from cardroom_console.tasks import poll
from cardroom_loadtest.benchmark import new_parser, within
from cardroom_loadtest.chaos.checker import check
from cardroom_loadtest.chaos.evidence import gather_evidence
from cardroom_loadtest.chaos.players import PATIENCE_S, Players
from cardroom_loadtest.chaos.run import SETTINGS
from cardroom_loadtest.chaos.sitting import REGULARS
from cardroom_loadtest.metrics import scrape
from cardroom_room.tables.ids import SHARDS
from cardroom_room.topology import table_service
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.process import Process, stop_all, wait_until_serving
from cardroom_supervisor.room.private import DatabaseName, private_stack
from cardroom_supervisor.room.room import Room

GAME = "big_two"
MOST_TABLES = 200

_CALM_S = 3.0


@dataclass(frozen=True, slots=True)
class Result:
    database: str
    fault: str
    median_s: float
    worst_s: float
    target_s: float | None


class Trials:
    def __init__(self, room: Room, players: Players) -> None:
        self._players = players
        self._hosts = [p for p in room.processes.values() if p.service == table_service(GAME)]
        self._longest_s = 0.0

    async def longest_pause_s(self, fault: "Fault") -> float:
        await self._until_shards_are_even()
        await self._until_every_table_has_moved()
        self._longest_s = 0.0
        await fault(self)
        await self._until_every_table_has_moved()
        return self._longest_s

    async def none(self) -> None:
        await asyncio.sleep(_CALM_S)

    async def kill(self) -> None:
        await self._signal_the_only_host(signal.SIGKILL)

    async def freeze(self) -> None:
        await self._signal_the_only_host(signal.SIGSTOP)

    async def kill_one_of_two(self) -> None:
        await self._take_one_away(signal.SIGKILL)

    async def freeze_one_of_two(self) -> None:
        await self._take_one_away(signal.SIGSTOP)

    async def rolling_restart(self) -> None:
        for host in self._hosts:
            await asyncio.to_thread(stop_all, [host])
            await _start(host)
            await self._until_shards_are_even()

    async def _signal_the_only_host(self, signum: signal.Signals) -> None:
        [host] = self._hosts
        pid = host.pid
        host.send_signal(signum)
        await _until("the host to be restarted", lambda: host.pid != pid and host.answers())

    async def _take_one_away(self, signum: signal.Signals) -> None:
        """It comes back only when the other host has play going at every table."""
        victim, survivor = self._hosts
        victim.send_signal(signum)
        await _until("a takeover", lambda: _shards(survivor) == SHARDS)
        await self._until_every_table_has_moved()
        await asyncio.to_thread(victim.kill)
        await _start(victim)
        self._hosts.reverse()

    async def _until_shards_are_even(self) -> None:
        def are_even() -> bool:
            counts = list(map(_shards, self._hosts))
            return sum(counts) == SHARDS and max(counts) - min(counts) <= 1

        await _until("the shards to be spread", are_even)

    async def _until_every_table_has_moved(self) -> None:
        pauses_s = self._players.history.pauses_s
        self._longest_s = max([self._longest_s, *pauses_s.values()])
        pauses_s.clear()
        if not await self._players.until_playing():
            raise StartupError("Play did not resume at every table.")
        self._longest_s = max([self._longest_s, *pauses_s.values()])


Fault = Callable[[Trials], Awaitable[None]]

# Each with its target in seconds. `up` waits 3 s before it takes a process for frozen.
FAULTS: Mapping[DatabaseName, list[tuple[str, Fault, float | None]]] = {
    DatabaseName.SQLITE: [
        ("none", Trials.none, None),
        ("kill -9, and a restart", Trials.kill, 5),
        ("a freeze, and a restart", Trials.freeze, None),
    ],
    DatabaseName.POSTGRESQL: [
        ("none", Trials.none, None),
        ("kill -9, and a takeover", Trials.kill_one_of_two, 5),
        ("a freeze, and a takeover", Trials.freeze_one_of_two, None),
        ("a rolling restart", Trials.rolling_restart, 1),
    ],
}


async def _start(host: Process) -> None:
    host.start()
    await asyncio.to_thread(wait_until_serving, [host])


async def _until(what: str, holds: Callable[[], bool]) -> None:
    if not await poll(lambda: asyncio.to_thread(holds), PATIENCE_S):
        raise StartupError(f"Gave up waiting for {what}.")


def _shards(host: Process) -> float:
    samples = scrape(str(host.metrics_address))
    return next(each.value for each in samples if each.name == "cardroom_table_shards")


async def _measure(room: Room, database: DatabaseName, tables: int, count: int) -> list[Result]:
    gateway = Endpoints(room.grpc_address, room.gateways[0].http_address)
    results = []
    async with Players([gateway], [GAME], tables, seed=1, behaviour=REGULARS) as players:
        trials = Trials(room, players)
        for name, fault, target_s in FAULTS[database]:
            print(f"{database}: {name}", file=sys.stderr)
            pauses_s = [await trials.longest_pause_s(fault) for _ in range(count)]
            median_s, worst_s = round(statistics.median(pauses_s), 2), round(max(pauses_s), 2)
            results.append(Result(database, name, median_s, worst_s, target_s))
        await players.finish()
    if losses := check(players.history, await gather_evidence(room, players.history)).sentences():
        raise StartupError(f"Something was lost. {losses[0]}")
    return results


def measure(database: DatabaseName, tables: int, trials: int) -> list[Result]:
    alone = database is DatabaseName.SQLITE
    settings = {**SETTINGS, "hand_pause_ms": 0}
    with private_stack(
        [GAME], settings, database=database, hosts=1 if alone else 2, supervised=alone
    ) as room:
        return uvloop.run(_measure(room, database, tables, trials))


def _in_words(results: Iterable[Result]) -> str:
    lines = [f"{'database':12}{'fault':28}{'median':>8}{'worst':>9}{'target':>9}"]
    for each in results:
        target = f"{each.target_s:g} s" if each.target_s else ""
        figures = f"{each.median_s:6.2f} s{each.worst_s:7.2f} s{target:>9}"
        lines.append(f"{each.database:12}{each.fault:28}{figures}".rstrip())
    return "\n".join(lines)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument(
        "--tables",
        type=within(1, MOST_TABLES),
        default=20,
        help="each with three players and a bot",
    )
    parser.add_argument("--trials", type=within(), default=5, help="of each fault")
    parser.add_argument("--database", choices=[name.value for name in DatabaseName])
    arguments = parser.parse_args()
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        results = [
            result
            for database in DatabaseName
            if arguments.database in (None, database)
            for result in measure(database, arguments.tables, arguments.trials)
        ]
    except StartupError as error:
        sys.exit(str(error))
    print(json.dumps(list(map(asdict, results))) if arguments.json else _in_words(results))


if __name__ == "__main__":
    main()
