"""The boards of one generation of standings: present ones in memory, and frozen ones from disk."""

import asyncio
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from cardroom_leaderboard.counting.aggregate import (
    ABSENT,
    Aggregate,
    AggregateKey,
    Column,
    aggregate_with,
)
from cardroom_leaderboard.counting.directory import Directory
from cardroom_leaderboard.counting.periods import Period
from cardroom_leaderboard.counting.standings import Standings
from cardroom_leaderboard.serving.ranked_aggregate import Membership, RankedAggregate
from cardroom_leaderboard.serving.ranking import WORLD, Ranking
from cardroom_leaderboard.store import checkpoints
from cardroom_room.rpc.bundles import leave_bundle
from cardroom_runtime.sql.database import Database

PAST_BOUND_BYTES = 128 * 2**20
PAST_BOUND_AGGREGATES = 200
# Each ranking costs a little for every hand, so one that nobody reads is dropped.
UNREAD_BOUND_MS = 3_600_000


class Place(NamedTuple):
    player_id: str
    value: int
    rank: int
    global_rank: int
    region: str


@dataclass(slots=True)
class OpenBoard:
    """Use it at once: it is not to be kept across an `await`."""

    period: Period
    column: Column
    region: int | None  # None for one that nobody has
    ranked: RankedAggregate
    ranking: Ranking
    realm: int
    boards: "Boards"

    def __len__(self) -> int:
        return 0 if self.region is None else self.ranking.size(self.region)

    def find(self, player_id: str) -> int | None:
        """The player's number, if they are on this board."""
        player = self.boards.standings.roster.numbers.get(player_id)
        is_listed = (
            player is not None
            and self.boards.membership.realms[player] == self.realm
            and self.region in (WORLD, self.ranked.regions[player])
            and self.value(player) != ABSENT
        )
        return player if is_listed else None

    def value(self, player: int) -> int:
        return self.ranked.aggregate.value(player, self.column)

    def place(self, player: int) -> Place:
        return self._place(player, self.ranking.rank(self.value(player), self.region or WORLD))

    def rank_in_own_region(self, player: int) -> int:
        region = self.ranked.regions[player]
        return self.ranking.rank(self.value(player), region) if region else 0

    def count_through(self, value: int, player_id: str) -> int:
        player = self.boards.standings.roster.numbers.get(player_id, 0)
        return self.ranking.count_through(value, player, self.region or WORLD)

    def rows(self, start: int, stop: int) -> list[Place]:
        players = [] if self.region is None else self.ranking.players(start, stop, self.region)
        return self._run_of(players, start, self.place(players[0])) if players else []

    def among(self, player_ids: Iterable[str]) -> list[Place]:
        found = {player for player in map(self.find, player_ids) if player is not None}
        players = sorted(found, key=lambda player: (-self.value(player), player))
        places = self._run_of(players, 0, self._place(players[0], 1)) if players else []
        return [place._replace(global_rank=self.ranking.rank(place.value)) for place in places]

    def _run_of(self, players: list[int], first_row: int, first: Place) -> list[Place]:
        places = [first]
        for row, player in enumerate(players[1:], first_row + 1):
            is_tied = self.value(player) == places[-1].value
            places.append(self._place(player, places[-1].rank if is_tied else row + 1))
        return places

    def _place(self, player: int, rank: int) -> Place:
        value = self.value(player)
        global_rank = self.ranking.rank(value) if self.region else rank
        region = self.boards.membership.directory.region_names[self.ranked.regions[player]]
        return Place(self.boards.standings.roster.ids[player], value, rank, global_rank, region)


class Boards:
    def __init__(self, standings: Standings, directory: Directory, database: Database) -> None:
        self.standings = standings
        self.membership = Membership(standings.roster, directory)
        self._database = database
        self._ranked: dict[AggregateKey, RankedAggregate] = {}
        self._reading = asyncio.Lock()  # one at a time bounds the memory that reads take

    async def open(
        self,
        period: Period,
        game: str,
        column: Column,
        realm: str,
        region: str,
        now_ms: int,
    ) -> OpenBoard:
        key = AggregateKey(period.kind, period.period_id, aggregate_with(column, game))
        is_over = period.ends_at_ms <= max(now_ms, self.standings.frozen_through_ms)
        ranked = await self._past(key, period.ends_at_ms) if is_over else self._present(key)
        ranked.used_at_ms = now_ms
        realm_number = self.membership.realm_number(realm)
        ranking = ranked.ranking(column, realm_number)
        region_number = self.membership.directory.region_numbers.get(region)
        return OpenBoard(period, column, region_number, ranked, ranking, realm_number, self)

    def follow_directory(self, player_id: str) -> None:
        """After the player's ban or region has changed."""
        if (player := self.standings.roster.numbers.get(player_id)) is None:
            return
        self.membership.take_in_newcomers()
        with ExitStack() as stack:
            for ranked in self._ranked.values():
                stack.enter_context(ranked.without(player))
            self.membership.update(player)

    def drop_unread(self, now_ms: int) -> None:
        for key, ranked in list(self._ranked.items()):
            if now_ms > ranked.used_at_ms + UNREAD_BOUND_MS:
                self._drop(key)

    def _present(self, key: AggregateKey) -> RankedAggregate:
        ranked = self._ranked.get(key)
        if ranked is None or ranked.ended_at_ms:  # as it may be if the clock was put back
            if key not in self.standings.aggregates:
                return RankedAggregate(Aggregate(key.game), self.membership)
            ranked = self._ranked[key] = RankedAggregate(
                self.standings.aggregates[key], self.membership
            )
        return ranked

    async def _past(self, key: AggregateKey, ended_at_ms: int) -> RankedAggregate:
        standings = self.standings
        if ranked := self._kept_past(key):
            return ranked
        if ended_at_ms > standings.frozen_through_ms:  # it may yet be paid a hand
            aggregate = standings.aggregates.get(key)
        elif ended_at_ms <= standings.first_hand_ms or not standings.first_hand_ms:
            aggregate = None
        elif (aggregate := standings.aggregates.get(key)) is None:
            leave_bundle()
            async with self._reading:
                return self._kept_past(key) or self._keep(key, await self._read(key), ended_at_ms)
        if aggregate is None:
            return RankedAggregate(Aggregate(key.game), self.membership)
        return self._keep(key, aggregate, ended_at_ms)

    def _kept_past(self, key: AggregateKey) -> RankedAggregate | None:
        ranked = self._ranked.get(key)
        return ranked if ranked is not None and ranked.ended_at_ms else None

    async def _read(self, key: AggregateKey) -> Aggregate:
        generation = self.standings.plan.generation
        return await self._database.read(
            lambda sql: checkpoints.read_aggregate(sql, generation, key)
        )

    def _keep(self, key: AggregateKey, aggregate: Aggregate, ended_at_ms: int) -> RankedAggregate:
        self._make_room(aggregate.size_bytes)
        ranked = self._ranked[key] = RankedAggregate(aggregate, self.membership, ended_at_ms)
        return ranked

    def _make_room(self, size_bytes: int) -> None:
        past = [key for key, ranked in self._ranked.items() if ranked.ended_at_ms]
        past.sort(key=lambda key: self._ranked[key].used_at_ms, reverse=True)
        for count, key in enumerate(past, 2):
            size_bytes += self._ranked[key].size_bytes
            if size_bytes > PAST_BOUND_BYTES or count > PAST_BOUND_AGGREGATES:
                self._drop(key)

    def _drop(self, key: AggregateKey) -> None:
        self._ranked.pop(key).aggregate.watcher = None
