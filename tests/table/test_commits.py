"""Leases and the group commit, on real databases."""

import asyncio
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest
import sqlalchemy as sa

from cardroom_proto.internal.v1.table_host_pb2 import Delivery
from cardroom_proto.refusals import Refusal
from cardroom_runtime.database import Database
from cardroom_runtime.migrations import migrate
from cardroom_runtime.table_ids import SHARDS
from cardroom_table import leases, schema, store
from cardroom_table.committer import Committer
from cardroom_table.core import seating
from cardroom_table.core.state import JournalRow
from cardroom_table.shard import Shard
from tests.table.bench import Bench

MOVE = JournalRow("hand", 0, 0, "pass", "command", timed_out=False, sequence=1)


@pytest.fixture
async def disk(database, tmp_path):
    with closing(Database(database.settings(tmp_path), "table-big_two")) as disk:
        await disk.write(lambda sql: migrate(sql, disk.schema, "cardroom_table"))
        yield disk


@pytest.fixture
async def committer(disk):
    committer = Committer(disk, Mock(), Mock(), lambda shard: setattr(shard, "held", False))
    running = asyncio.create_task(committer.run())
    yield committer
    running.cancel()


async def renew(disk, owner, held=None):
    return await disk.write(partial(leases.renew, owner=owner, held=held or {}))


def queue_move(committer, shard):
    """Returns the link on which the move will be acknowledged."""
    link, pending = Mock(), committer.pending(shard)
    pending.changes += 1
    pending.writes.journal.append(MOVE)
    pending.deliveries.append((link, Delivery(command_id=MOVE.command_id)))
    return link


async def stored_moves(disk):
    return await disk.read(lambda sql: sql.execute(sa.select(schema.journal.c.move)).all())


async def test_a_lease_passes_on_only_once_it_has_run_out_and_then_its_epoch_rises(disk):
    first = await renew(disk, "first")
    assert first.taken == dict.fromkeys(range(SHARDS), 1)
    await disk.write(lambda sql: sql.execute(schema.leases.update().values(expires_at_ms=2**60)))
    waiting = await renew(disk, "second")
    assert (waiting.taken, set(waiting.others.values())) == ({}, {"first"})
    await disk.write(partial(leases.give_up, owner="first"))
    assert (await renew(disk, "second")).taken == dict.fromkeys(range(SHARDS), 2)
    assert (await renew(disk, "first", first.taken)).lost == set(range(SHARDS))


async def test_a_commit_under_an_old_epoch_stores_and_acknowledges_nothing(disk, committer):
    old = Shard(0, (await renew(disk, "host")).taken[0])
    new = Shard(0, (await renew(disk, "host")).taken[0])
    link = queue_move(committer, old)
    with pytest.raises(Refusal, match="UNAVAILABLE"):
        await committer.stored(old)
    assert (await stored_moves(disk), link.send.call_count, old.held) == ([], 0, False)

    link = queue_move(committer, new)
    await committer.stored(new)
    assert (await stored_moves(disk), link.send.call_count) == ([("pass",)], 1)


async def test_a_closed_table_is_not_loaded_again_once_it_owes_nothing(disk, committer):
    shard = Shard(0, (await renew(disk, "host")).taken[0])
    bench = Bench("big_two", ["ann"])

    async def loaded_after_saving():
        pending = committer.pending(shard)
        pending.changes += 1
        pending.saves[bench.table.state.id] = bench.table
        await committer.stored(shard)
        return [stored.state for stored in await disk.read(partial(store.load_shard, shard=0))]

    bench.ledger_is_up = False
    bench.do(seating.stand, "ann", after_hand=False)
    assert (bench.table.state.closed, await loaded_after_saving()) == (True, [bench.table.state])
    bench.ledger_is_up = True
    bench.drain()
    assert await loaded_after_saving() == []
