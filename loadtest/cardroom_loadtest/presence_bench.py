"""What presence costs the servers, and what happens to play when everyone reconnects at once.

    python -m cardroom_loadtest.presence_bench [--players N] [--friends N] [--rounds N] [--json]

One room of Big Two tables is measured without presence and with it, in turns. Before each turn all
its players drop their connections together and come straight back, asking for presence or not. With
presence they also take their news, and list their friends at `CatchUp`, as the SDKs do. Visitors
watch tables, and keep going offline and coming back in every turn. They make no calls.
"""

import json
import math
import os
import statistics
import sys
import time
from contextlib import closing
from dataclasses import asdict, dataclass
from random import Random

import sqlalchemy as sa

from cardroom_accounts.store.schema import friendships, players
from cardroom_console.output import say
from cardroom_loadtest.benchmark import new_parser, within
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.latencies import quick_percentiles_ms
from cardroom_loadtest.load.plan import (
    VISITOR_AWAY_S,
    Plan,
    seats_of,
)
from cardroom_loadtest.load.results.usage import total
from cardroom_loadtest.load.results.window import MIB
from cardroom_loadtest.load.run import Run, private_run
from cardroom_loadtest.load.tally import Tally
from cardroom_room.settings import Settings
from cardroom_runtime.clock import now_ms
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.sql.bulk import write_rows
from cardroom_runtime.sql.database import Database
from cardroom_supervisor.room.private import DatabaseName

GAME = "big_two"
TARGET_PERCENT = 10

_PLAYERS_A_COMMIT = 500


@dataclass(frozen=True, slots=True)
class Turn:
    presence: bool
    storm_s: float  # until every player was watching their table again
    caught_up_s: float  # until they all had their presence and `CatchUp` too
    storm_p99_ms: float | None
    storm_longest_move_ms: float | None
    moves_per_s: float
    cpu_us_per_move: float
    cpu_s_by_process: dict[str, float]
    p99_ms: float | None
    presence_updates_per_s: float
    server_memory_mib: int
    stalled_tables: int
    errors: dict[str, int]


class PresenceRun(Run):
    def turns(self, friends: int, rounds: int) -> list[Turn]:
        assert self._target.settings is not None
        self._set_up()
        self._say(f"Giving each player {friends} friends")
        make_friends(self._target.settings, friends)
        self._step("start_visits")
        return [self._turn(presence) for _ in range(rounds) for presence in (False, True)]

    def _turn(self, presence: bool) -> Turn:
        self._say(f"Everyone reconnects, {'with' if presence else 'without'} presence")
        self._step(None)
        self._tally = Tally()
        storm_s = self._step("reconnect_with_presence" if presence else "reconnect_plainly")
        caught_up_s = storm_s + self._step("await_presence")
        time.sleep(self._plan.warm_up_s)
        rest_of_storm, first = self._sample(None, find_children=True)
        storm = self._tally
        storm += rest_of_storm
        self._say(f"Back after {storm_s:.1f} s. Measuring for {self._plan.seconds:g} s")
        time.sleep(self._plan.seconds)
        calm, last = self._sample(None, find_children=False)
        assert first.servers is not None
        assert last.servers is not None
        if not calm.moves:
            raise LoadTestError("No move was made.")
        cpu_s = {name: use.cpu_s - first.servers[name].cpu_s for name, use in last.servers.items()}
        seconds = last.at_s - first.at_s
        storm_p99_ms, storm_longest_ms = quick_percentiles_ms(storm.answer_s, 99, 100)
        return Turn(
            presence=presence,
            storm_s=round(storm_s, 1),
            caught_up_s=round(caught_up_s, 1),
            storm_p99_ms=storm_p99_ms,
            storm_longest_move_ms=storm_longest_ms,
            moves_per_s=round(calm.moves / seconds, 1),
            cpu_us_per_move=round(sum(cpu_s.values()) * 1e6 / calm.moves, 1),
            cpu_s_by_process={name: round(each, 2) for name, each in cpu_s.items()},
            p99_ms=quick_percentiles_ms(calm.answer_s, 99)[0],
            presence_updates_per_s=round(calm.presence_updates / seconds, 1),
            server_memory_mib=total(last.servers).memory_bytes // MIB,
            stalled_tables=last.gauges.stalled_tables,
            errors=dict(storm.errors + calm.errors),
        )


def make_friends(settings: Settings, friends: int) -> None:
    """Neighbours in a shuffled ring, written as rows: by the API it would take a million calls."""
    with closing(Database(settings, "accounts")) as database:
        with database.write_engine.begin() as sql:
            ring = sorted(sql.execute(sa.select(players.c.player_id)).scalars())
        Random(0).shuffle(ring)
        offsets = [offset for offset in range(-friends // 2, friends // 2 + 1) if offset]
        since_ms = now_ms()
        for start in range(0, len(ring), _PLAYERS_A_COMMIT):
            places = range(len(ring))[start : start + _PLAYERS_A_COMMIT]
            rows = [
                (ring[place], ring[(place + offset) % len(ring)], since_ms)
                for place in places
                for offset in offsets
            ]
            with database.write_engine.begin() as sql:
                write_rows(sql, friendships, rows)


def added_percent(turns: list[Turn]) -> float:
    without, with_it = (
        statistics.median(turn.cpu_us_per_move for turn in turns if turn.presence == presence)
        for presence in (False, True)
    )
    return round(100 * (with_it / without - 1), 1)


def _in_words(turns: list[Turn]) -> str:
    lines = []
    for turn in turns:
        lines += [
            f"{'With' if turn.presence else 'Without'} presence",
            f"  reconnecting: {turn.storm_s} s, in which moves took {turn.storm_p99_ms} ms at p99 "
            f"and {turn.storm_longest_move_ms} ms at most",
            f"  everyone had caught up after {turn.caught_up_s} s",
            f"  then: {turn.moves_per_s:,.0f} moves/s, {turn.cpu_us_per_move} µs of CPU a move, "
            f"p99 {turn.p99_ms} ms, {turn.presence_updates_per_s:,.0f} presence updates/s, "
            f"{turn.server_memory_mib:,} MiB",
            f"  stalled tables: {turn.stalled_tables}, errors: {turn.errors or 'none'}",
        ]
    verdict = f"Presence adds {added_percent(turns)}% to the CPU (target: under {TARGET_PERCENT}%)."
    return "\n".join([*lines, verdict])


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("--players", type=within(8), default=20_000, help="four to a table; eight make a move/s")
    add("--friends", type=within(2), default=50, help="of each player; an even number")
    add("--changes-per-s", type=within(0), default=20, help="visitors who come or go")
    add("--seconds", type=within(), default=30, help="measured in each turn")
    add("--rounds", type=within(), default=3, help="each is a turn without presence and one with")
    add("--database", choices=[name.value for name in DatabaseName], default="sqlite")
    arguments = parser.parse_args()
    if arguments.friends % 2 or arguments.friends >= arguments.players - arguments.players % 4:
        parser.error("--friends must be even, and less than --players")
    plan = Plan(
        tables=arguments.players // seats_of(GAME),
        seconds=arguments.seconds,
        game=GAME,
        matched_share=0,
        spectators=math.ceil(arguments.changes_per_s * VISITOR_AWAY_S),
        warm_up_s=min(arguments.seconds, 5),
        # People don't hurry after an outage. The shorter gap makes up for the pauses between hands.
        makes_up_time=False,
        think_ms=1_900,
    )
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        with private_run(PresenceRun, plan, arguments.database, say) as run:
            turns = run.turns(arguments.friends, arguments.rounds)
    except (LoadTestError, StartupError) as error:
        sys.exit(str(error))
    figures = {"added_cpu_percent": added_percent(turns), "turns": list(map(asdict, turns))}
    print(json.dumps(figures) if arguments.json else _in_words(turns))


if __name__ == "__main__":
    main()
