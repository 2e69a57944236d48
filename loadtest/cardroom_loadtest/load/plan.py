"""What a load test is asked to do, and how that is divided among processes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from cardroom_client.rpc.endpoints import Endpoints
from cardroom_games import registry
from cardroom_loadtest.load.styles import STYLES

MIXED = "mixed"
GAMES = tuple(STYLES)

# A window holds a whole number of each table's moves, so an exact schedule would leave a healthy
# server a little short of the nominal rate in half of all runs.
HEADROOM = 1.01

# In `presence_bench` a spectator is away for this long, and then present for as long.
VISITOR_AWAY_S = 10

# Linux has 28,232 ports for connections to one address, and finds one slowly once half are taken.
MOST_CONNECTIONS_TO_A_PORT = 28_000
_EASY_CONNECTIONS_TO_A_PORT = 14_000
_SPARE_FILES = 200


class Transport(StrEnum):
    WS = "ws"
    GRPC = "grpc"


@dataclass(frozen=True, slots=True)
class Plan:
    tables: int
    seconds: float
    think_ms: float = 2_000
    transport: Transport = Transport.WS
    game: str = GAMES[0]
    people_per_table: int | None = None  # bots take any other chairs
    matched_share: float = 0.2
    late_tables: int = 0
    spectators: int = 0
    entrants: int = 0  # of one tournament, which is played in place of tables
    reconnects_per_s: float = 0
    rankings_per_s: float = 0
    stay_s: float = 0  # the mean time until a table's players leave; 0 if they never do
    warm_up_s: float = 4
    stall_ms: float = 10_000
    makes_up_time: bool = True  # a table that has been kept waiting plays faster afterwards
    patience_s: float = 30
    seed: int = 0

    @property
    def games(self) -> tuple[str, ...]:
        return GAMES if self.game == MIXED else (self.game,)

    @property
    def gap_s(self) -> float:
        """The mean time between one table's moves."""
        return self.think_ms / 1000 / HEADROOM

    @property
    def has_bots(self) -> bool:
        return any(self.people_at(game) < seats_of(game) for game in self.games)

    def people_at(self, game: str) -> int:
        return min(self.people_per_table or seats_of(game), seats_of(game))

    def games_of(self, tables: int) -> list[str]:
        return [self.games[number % len(self.games)] for number in range(tables)]

    @property
    def connections(self) -> int:
        return (
            self.spectators
            + self.entrants
            + sum(
                self.people_at(game) * len(range(number, tables, len(self.games)))
                for number, game in enumerate(self.games)
                for tables in (self.tables, self.late_tables)
            )
        )


@dataclass(frozen=True, slots=True)
class Share:
    """One generator process's part of a plan. Tables are given as their games."""

    plan: Plan
    number: int
    gateways: Sequence[Endpoints]
    marked: bool  # the room is somebody's own, so the players say that they are simulated
    lobby_tables: Sequence[str]
    matched_tables: Sequence[str]
    late_tables: Sequence[str]
    spectators: int
    reconnects_per_s: float
    rankings_per_s: float


def seats_of(game: str) -> int:
    return registry.get(game).usual_seats


def divide(
    plan: Plan, processes: int, gateways: Sequence[Endpoints], *, marked: bool
) -> list[Share]:
    games = plan.games_of(plan.tables)
    # The matchmaker would fill its tables with the people who are waiting.
    matched = 0 if plan.has_bots else round(plan.tables * plan.matched_share)
    # Sorted, so that each process gets its part of every game.
    tables = sorted((game, number < matched) for number, game in enumerate(games))
    late = sorted(plan.games_of(plan.late_tables))
    return [
        Share(
            plan,
            number,
            gateways,
            marked,
            lobby_tables=[game for game, queued in tables[number::processes] if not queued],
            matched_tables=[game for game, queued in tables[number::processes] if queued],
            late_tables=late[number::processes],
            spectators=len(range(number, plan.spectators, processes)),
            reconnects_per_s=plan.reconnects_per_s / processes,
            rankings_per_s=plan.rankings_per_s / processes,
        )
        for number in range(processes)
    ]


def generators_needed(connections: int, open_file_limit: int) -> int:
    return math.ceil(connections / max(open_file_limit - _SPARE_FILES, 1))


def gateways_needed(connections: int, open_file_limit: int) -> int:
    by_ports = math.ceil(connections / _EASY_CONNECTIONS_TO_A_PORT)
    return max(by_ports, generators_needed(connections, open_file_limit))
