"""Ranks in the world and in regions, against a plain sort."""

from array import array
from random import Random

import numpy as np
import pytest

from cardroom_leaderboard.counting.aggregate import ABSENT, Aggregate, Column
from cardroom_leaderboard.counting.directory import Directory
from cardroom_leaderboard.counting.periods import ALL_TIME, Kind
from cardroom_leaderboard.serving import ranking as ranking_module
from cardroom_leaderboard.serving.boards import Boards
from cardroom_leaderboard.serving.ranking import Ranking
from cardroom_proto.internal.v1.accounts_pb2 import Listing
from cardroom_room.players.ids import ORDINARY_REALM
from tests.leaderboard.hands import THURSDAY, Room


@pytest.mark.parametrize("seed", range(6))
def test_ranks_and_slices_stay_right_as_players_come_move_and_go(seed, monkeypatch):
    monkeypatch.setattr(ranking_module, "CHUNK_SIZE", 1 + seed)
    random = Random(seed)
    regions = array("H", [random.randrange(4) for _ in range(40)])
    values = {player: random.randrange(-4, 5) for player in range(7 * seed)}
    as_arrays = np.array(list(values), np.int32), np.array(list(values.values()), np.int64)
    ranking = Ranking(*as_arrays, regions)
    for step in range(400):
        player = random.randrange(40)
        if player in values:
            ranking.remove(player, values.pop(player))
            regions[player] = random.randrange(4)
        if random.random() < (0.9 if step // 100 % 2 else 0.1):
            values[player] = random.randrange(-4, 5)
            ranking.add(player, values[player])
        region, value = random.randrange(4), random.randrange(-5, 6)
        rows = sorted((-values[p], p) for p in values if region in (0, regions[p]))
        start = random.randrange(len(rows) + 2)
        stop = start + random.randrange(1, 12)
        assert ranking.size(region) == len(rows)
        assert ranking.players(start, stop, region) == [p for _, p in rows[start:stop]]
        assert ranking.rank(value, region) == 1 + sum(-other > value for other, _ in rows)
        through = sum(row <= (-value, player) for row in rows)
        assert ranking.count_through(value, player, region) == through


def test_values_too_large_for_a_key_keep_their_sign():
    values = np.array([5, 2**60, -(2**60)], np.int64)
    ranking = Ranking(np.arange(3, dtype=np.int32), values, array("H", [0] * 3))
    ranking.remove(1, 2**60)
    ranking.add(1, 2**61)
    assert ranking.players(0, 3) == [1, 0, 2]


async def test_each_of_many_realms_has_boards_of_its_own():
    room, realms = Room(), [f"club{number}" for number in range(300)]
    for realm in realms:
        room.play({f"{realm}-a": -1, f"{realm}-b": 1})
    boards = Boards(room.standings, Directory(), database=None)

    async def listed(realm):
        board = await boards.open(ALL_TIME, "", Column.CHIPS_CENTS, realm, "", THURSDAY)
        return [(row.rank, row.player_id) for row in board.rows(0, 9)]

    for realm in realms:
        assert await listed(realm) == [(1, f"{realm}-b"), (2, f"{realm}-a")]
    assert await listed(ORDINARY_REALM) == []
    room.play({"ann": 1, "bob": -1})
    assert await listed(ORDINARY_REALM) == [(1, "ann"), (2, "bob")]


async def test_a_finished_period_keeps_its_regions_whenever_the_news_of_a_move_arrives():
    room, directory = Room(), Directory()
    room.play({"ann": 2, "bob": -1, "cy": -1})
    boards = Boards(room.standings, directory, database=None)
    day = room.standings.plan.calendar.latest(Kind.DAY, THURSDAY)

    def choose(player, *choices):
        regions = [{"region": region, "since_ms": since_ms} for region, since_ms in choices]
        directory.set_listing(Listing(player_id=player, regions=regions))
        boards.follow_directory(player)

    async def listed(period, region):
        where = Column.CHIPS_CENTS, ORDINARY_REALM, region, day.ends_at_ms + 1
        return [row.player_id for row in (await boards.open(period, "", *where)).rows(0, 9)]

    choose("ann", ("TW", THURSDAY), ("JP", day.ends_at_ms))
    choose("cy", ("TW", day.ends_at_ms))
    assert (await listed(day, "TW"), await listed(day, "JP")) == (["ann"], [])
    choose("bob", ("HK", 1), ("TW", day.ends_at_ms - 1), ("JP", day.ends_at_ms))
    assert (await listed(day, "TW"), await listed(day, "JP")) == (["ann", "bob"], [])
    assert (await listed(ALL_TIME, "TW"), await listed(ALL_TIME, "JP")) == (["cy"], ["ann", "bob"])
    before_the_room = room.standings.plan.calendar.named(Kind.DAY, "2001-01-01")
    assert await listed(before_the_room, "") == []  # and the database, which is None, was not asked


@pytest.mark.parametrize("large", [2**31, -(2**31), 2**50])
def test_an_aggregate_holds_values_beyond_32_bits(large):
    aggregate, loaded = Aggregate(""), Aggregate("")
    aggregate.record(3, [(Column.CHIPS_CENTS, 7)])
    aggregate.record(1, [(Column.SCORE, large // 2), (Column.SCORE, large // 2)])
    aggregate.record(0, [(Column.SCORE, 1)])
    loaded.load(aggregate.players(), aggregate.rows(aggregate.players()))
    for each in (aggregate, loaded):
        assert [each.value(n, Column.SCORE) for n in range(4)] == [1, large, ABSENT, ABSENT]
        assert each.column(each.players(), Column.CHIPS_CENTS).tolist() == [ABSENT, ABSENT, 7]
