"""An aggregate with the rankings that have been asked of it, kept in step as it changes."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from cardroom_leaderboard.counting.aggregate import ABSENT, Aggregate, Column
from cardroom_leaderboard.counting.directory import Directory
from cardroom_leaderboard.counting.players import Roster
from cardroom_leaderboard.serving.ranking import Ranking
from cardroom_room.players.ids import realm_of

_BANNED = 0  # in place of a realm's number, so that no board lists the player


class Membership:
    """The directory's facts by players' numbers, for filtering a million at once."""

    def __init__(self, roster: Roster, directory: Directory) -> None:
        self.roster = roster
        self.directory = directory
        self.realms = array("I")
        self._realm_numbers: dict[str, int] = {}
        self.regions = array("H")
        self._regions_since_ms = array("q")
        self.take_in_newcomers()

    def take_in_newcomers(self) -> None:
        if newcomers := self.roster.ids[len(self.regions) :]:
            times_ms, regions = self.directory.latest_choices(newcomers)
            self.realms.extend(map(self._listed_in, newcomers))
            self.regions.frombytes(regions.astype(np.uint16).tobytes())
            self._regions_since_ms.frombytes(times_ms.tobytes())

    def update(self, player: int) -> None:
        player_id = self.roster.ids[player]
        self.realms[player] = self._listed_in(player_id)
        choice = self.directory.latest_choice(player_id)
        self._regions_since_ms[player], self.regions[player] = choice

    def regions_before(self, at_ms: int) -> "array[int]":
        self.take_in_newcomers()
        had_chosen = np.frombuffer(self._regions_since_ms, np.int64) < at_ms
        regions = array("H", (np.frombuffer(self.regions, np.uint16) * had_chosen).tobytes())
        for player_id in self.directory.earlier_choices:
            if (player := self.roster.numbers.get(player_id)) is not None:
                regions[player] = self.directory.region_before(player_id, at_ms)
        return regions

    def realm_number(self, realm: str) -> int:
        return self._realm_numbers.setdefault(realm, len(self._realm_numbers) + 1)

    def _listed_in(self, player_id: str) -> int:
        is_banned = player_id in self.directory.banned_until_ms
        return _BANNED if is_banned else self.realm_number(realm_of(player_id))


class RankedAggregate:
    def __init__(self, aggregate: Aggregate, membership: Membership, ended_at_ms: int = 0) -> None:
        """A period that has ended has its own copy of the regions, as they were at its end."""
        self.aggregate = aggregate
        self.ended_at_ms = ended_at_ms
        self.regions = membership.regions_before(ended_at_ms) if ended_at_ms else membership.regions
        self.used_at_ms = 0
        self._membership = membership
        self._rankings: dict[tuple[Column, int], Ranking] = {}  # by column and realm
        aggregate.watcher = self._move

    @property
    def size_bytes(self) -> int:
        rankings = sum(ranking.size_bytes for ranking in self._rankings.values())
        return self.aggregate.size_bytes + 2 * len(self.regions) + rankings

    def ranking(self, column: Column, realm: int) -> Ranking:
        self._take_in_newcomers()
        if (column, realm) not in self._rankings:
            players = self.aggregate.players()
            values = self.aggregate.column(players, column)
            realms = np.frombuffer(self._membership.realms, np.uint32)[players]
            listed = (values != ABSENT) & (realms == realm)
            ranking = Ranking(players[listed], values[listed], self.regions)
            self._rankings[column, realm] = ranking
        return self._rankings[column, realm]

    @contextmanager
    def without(self, player: int) -> Iterator[None]:
        """While the player's ban or region changes."""
        self._take_in_newcomers()
        for ranking, value in self._places(player):
            ranking.remove(player, value)
        yield
        if self.ended_at_ms:
            self.regions[player] = self._region_at_end(player)
        for ranking, value in self._places(player):
            ranking.add(player, value)

    def _places(self, player: int) -> Iterator[tuple[Ranking, int]]:
        for (column, realm), ranking in self._rankings.items():
            value = self.aggregate.value(player, column)
            if value != ABSENT and realm == self._membership.realms[player]:
                yield ranking, value

    def _move(self, player: int, column: Column, old: int, new: int) -> None:
        if player >= len(self.regions):
            self._take_in_newcomers()
        ranking = self._rankings.get((column, self._membership.realms[player]))
        if ranking is not None and old != new:
            if old != ABSENT:
                ranking.remove(player, old)
            ranking.add(player, new)

    def _take_in_newcomers(self) -> None:
        self._membership.take_in_newcomers()
        newcomers = range(len(self.regions), len(self._membership.regions))
        self.regions.extend(map(self._region_at_end, newcomers))

    def _region_at_end(self, player: int) -> int:
        player_id = self._membership.roster.ids[player]
        return self._membership.directory.region_before(player_id, self.ended_at_ms)
