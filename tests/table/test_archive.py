"""Archived hands are found, listed and deleted just as others are."""

import asyncio
from contextlib import closing
from functools import partial
from random import Random

import pytest
import sqlalchemy as sa

from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_runtime.sql import blocks
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import migrate
from cardroom_table.cluster import housekeeping
from cardroom_table.domain import effects
from cardroom_table.store import archive, history, schema, tables
from tests.accounts.phones import refused
from tests.table.bench import Bench

PLAYERS = ["ann", "bob", "cy"]
LATER_MS = 2**60


@pytest.fixture
def settings(database, tmp_path):
    return database.settings(tmp_path)


@pytest.fixture
async def disk(settings, monkeypatch):
    monkeypatch.setattr(archive, "BLOCK_HANDS", 5)
    with closing(Database(settings, "table-big_two")) as disk:
        await disk.write(lambda sql: migrate(sql, disk.schema, "cardroom_table"))
        yield disk


def made_up_hands(random, count):
    """Many end at the same instant as another."""
    for _ in range(count):
        result = HandResult(hand_id=random.randbytes(8).hex(), ended_at_ms=random.randint(1, 20))
        for player_id in random.sample(PLAYERS, 2):
            result.seats.add().player.player_id = player_id
        yield result, random.random() < 0.5


def listed(sql, player_id, size):
    pages, token = [], ""
    while not pages or token:
        page, token = history.hands_of(sql, player_id, size, token)
        pages.append(page)
    return pages


async def check_has_only(disk, finished):
    def check(sql):
        assert [history.find_hand(sql, result.hand_id) for result, _ in finished] == finished
        newest = sorted((result for result, _ in finished), key=archive.place_of, reverse=True)
        for player_id, size in zip(PLAYERS, (1, 4, 100), strict=True):
            own = [r for r in newest if any(s.player.player_id == player_id for s in r.seats)]
            pages = [own[start : start + size] for start in range(0, len(own) or 1, size)]
            assert listed(sql, player_id, size) == pages

    await disk.read(check)


async def row_counts(disk, *of):
    queries = [sa.select(sa.func.count()).select_from(table) for table in of]
    return await disk.read(lambda sql: list(map(sql.scalar, queries)))


def archive_before(disk, before_ms):
    return blocks.archive_for_a_while(disk, history.archive_block, before_ms)


async def test_hands_are_found_listed_and_pruned_wherever_they_are(disk, settings, monkeypatch):
    random = Random(1)
    finished = list(made_up_hands(random, 40))
    await disk.write(partial(history.add_hands, finished=finished))
    old_count = sum(result.ended_at_ms < 12 for result, _ in finished)
    assert await archive_before(disk, 12) == (old_count, True)
    assert await row_counts(disk, schema.hands) == [40 - old_count]
    finished += (late := list(made_up_hands(random, 20)))  # as after the clock was set back
    await disk.write(partial(history.add_hands, finished=late))
    await check_has_only(disk, finished)

    with monkeypatch.context() as patch:
        patch.setattr(blocks, "CALL_S", 0)
        assert await archive_before(disk, LATER_MS) == (5, False)
    with closing(Database(settings, "table-big_two")) as other_host:
        both = await asyncio.gather(*(archive_before(d, LATER_MS) for d in (disk, other_host)))
    assert sum(count for count, _ in both) == 55 - old_count
    assert await row_counts(disk, schema.hands, schema.hand_players) == [0, 0]
    await check_has_only(disk, finished)

    await disk.write(partial(housekeeping.prune_hands, before_ms=8))
    await check_has_only(disk, [each for each in finished if each[0].ended_at_ms >= 8])
    await disk.write(partial(housekeeping.prune_hands, before_ms=LATER_MS))
    all_tables = (schema.hands, schema.hand_blocks, schema.archived_hands, schema.archived_players)
    assert await row_counts(disk, *all_tables) == [0] * 4


async def test_a_hand_waits_for_the_ledger_and_its_moves_are_still_swept(disk):
    bench = Bench("big_two", ["ann"], bots=3)
    bench.ledger_is_up = False
    hand_id = bench.play_hand().hand_id
    written = bench.all(effects.Write)
    await disk.write(lambda sql: tables.write(sql, written, 0))
    assert await archive_before(disk, LATER_MS) == (0, True)

    bench.ledger_is_up = True
    bench.drain()
    await disk.write(lambda sql: tables.write(sql, bench.all(effects.Write)[len(written) :], 1))
    stored = await disk.read(partial(history.find_hand, hand_id=hand_id))
    assert await archive_before(disk, LATER_MS) == (1, True)
    assert await disk.read(partial(history.find_hand, hand_id=hand_id)) == stored
    assert await disk.read(partial(tables.load_table, table_id=bench.table.id))
    its_moves = sa.select(schema.journal).where(schema.journal.c.hand_id == hand_id)
    assert await disk.read(lambda sql: sql.execute(its_moves).all())
    await disk.write(partial(housekeeping.sweep_journal, from_ms=0))
    assert not await disk.read(lambda sql: sql.execute(its_moves).all())

    await disk.write(lambda sql: sql.execute(schema.hand_blocks.update().values(block=b"?")))
    with refused("ARCHIVE_DAMAGED"):
        await disk.read(partial(history.find_hand, hand_id=hand_id))
