"""Leases, the group commit and housekeeping, on real databases."""

import asyncio
from contextlib import closing
from functools import partial
from unittest.mock import AsyncMock, Mock

import grpc
import pytest
import sqlalchemy as sa
from msgspec.structs import astuple, replace

from cardroom_proto.internal.v1.table_host_pb2 import LinkCommand, LinkRequest
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_room.tables.ids import SHARDS, shard_of
from cardroom_runtime.feeds.feed import read_page
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import migrate
from cardroom_table.api.host_api import TableHostApi
from cardroom_table.cluster import housekeeping, placement
from cardroom_table.domain import effects, inputs
from cardroom_table.domain.table import Phase
from cardroom_table.host.committer import Committer
from cardroom_table.host.link import Client, Link
from cardroom_table.host.live_table import LiveTable
from cardroom_table.host.shard import Shard
from cardroom_table.host.steady_clock import SteadyClock
from cardroom_table.host.uptime import Uptime
from cardroom_table.settings import TableSettings
from cardroom_table.store import chat, history, leases, schema, tables
from tests.harness import eventually
from tests.table.bench import Bench

MOVE = inputs.JournalRow("hand", 0, 0, "pass", "command", timed_out=False, sequence=1)


@pytest.fixture
async def disk(database, tmp_path):
    with closing(Database(database.settings(tmp_path), "table-big_two")) as disk:
        await disk.write(lambda sql: migrate(sql, disk.schema, "cardroom_table"))
        yield disk


@pytest.fixture
def load():
    return Mock(return_value=0)


@pytest.fixture
async def committer(disk, load, monkeypatch):
    def drop(shard):
        shard.held = False

    monkeypatch.setattr("cardroom_table.host.committer.WINDOW_S", 3_600)
    committer = Committer(disk, Mock(), Mock(), load=load, wall_ms=lambda: 0, drop_shard=drop)
    running = asyncio.create_task(committer.run())
    yield committer
    running.cancel()


@pytest.fixture(autouse=True)
def database_clock(monkeypatch):
    """It stands still unless a test sets it."""
    clock = Mock(return_value=1_000_000)
    monkeypatch.setattr(leases, "database_now_ms", clock)
    return clock


async def renew(disk, address, held=None, **options):
    return await disk.write(
        partial(leases.renew, address=address, held=held or {}, share=placement.to_take, **options)
    )


async def shards(disk):
    return {n: Shard(n, epoch) for n, epoch in (await renew(disk, "host")).taken.items()}


class Source:
    def __init__(self, shard):
        self.shard, self.failed, self.link = shard, False, Mock()

    @property
    def held(self):
        return self.shard.held and not self.failed

    def fail(self, asked):
        self.failed = True


def queue_move(committer, shard, move=MOVE):
    """Returns the move's table, on whose link it will be acknowledged."""
    source = Source(shard)
    answer = (Client(source.link, 1, "ann"), b"answer", move.command_id)
    committer.add(source, [effects.AppendMove(move)], [answer], asked=True)
    return source


async def column(disk, column):
    return await disk.read(lambda sql: sorted(sql.execute(sa.select(column)).scalars()))


async def test_a_lease_passes_on_only_once_it_has_run_out_and_then_its_epoch_rises(disk):
    first = await renew(disk, "first")
    assert first.taken == dict.fromkeys(range(SHARDS), 1)
    waiting = await renew(disk, "second")
    assert (waiting.taken, set(waiting.hosting.owners.values())) == ({}, {"first"})
    await disk.write(partial(leases.give_up, address="first"))
    assert (await renew(disk, "second")).taken == dict.fromkeys(range(SHARDS), 2)
    assert (await renew(disk, "first", first.taken)).lost == set(range(SHARDS))


@pytest.mark.parametrize("step_ms", [-120_000, 120_000])
@pytest.mark.parametrize("holder_lives", [True, False])
async def test_a_step_of_the_clock_neither_ends_a_lease_nor_prolongs_a_dead_hosts(
    disk, database_clock, step_ms, holder_lives
):
    held = (await renew(disk, "first")).taken
    assert not (await renew(disk, "second")).time_jumped
    database_clock.return_value += step_ms
    noticed = await renew(disk, "second")
    assert (noticed.time_jumped, noticed.taken) == (True, {})
    assert (await renew(disk, "second", patient=True)).taken == {}
    if holder_lives:
        assert (await renew(disk, "first", held)).lost == set()
    assert len((await renew(disk, "second")).taken) == (0 if holder_lives else SHARDS)


async def test_only_the_present_holder_can_hand_a_shard_over(disk):
    await renew(disk, "first")
    await disk.write(partial(leases.hand_over, epochs={5: 1, 6: 0}, successor="second"))
    assert (await renew(disk, "second")).taken[5] == 3
    assert not await disk.write(partial(leases.still_holds, epochs={5: 1, 6: 1}))
    assert await disk.write(partial(leases.still_holds, epochs={0: 1, 6: 1, SHARDS - 1: 1}))


async def test_a_commit_under_an_old_epoch_stores_and_acknowledges_nothing(disk, committer):
    old, new = (await shards(disk))[0], (await shards(disk))[0]
    source = queue_move(committer, old)
    await committer.flushed()
    assert await column(disk, schema.journal.c.move) == []
    assert (source.link.send.call_count, old.held) == (0, False)

    link = queue_move(committer, new).link
    await committer.flushed()
    assert (await column(disk, schema.journal.c.move), link.send.call_count) == (["pass"], 1)


async def test_watchers_of_a_table_whose_closing_was_not_stored_are_sent_to_find_it(
    disk, committer
):
    old, _ = (await shards(disk))[0], await shards(disk)
    facilities = Mock(committer=committer, uptime=Uptime(SteadyClock()))
    live, link = LiveTable(Bench("big_two", ["ann"]).table, old, facilities), Mock()
    live.audience.watchers[Client(link, 1, "ann")] = None
    live.ask(inputs.Stand("ann"))
    with pytest.raises(Refusal, match="UNAVAILABLE"):
        await live.stored()
    [parting] = link.part.call_args.args
    assert (live.table.phase, parting.moved, link.send.call_count) == (Phase.CLOSED, True, 0)


async def test_a_full_room_commits_when_a_command_comes_and_not_for_what_can_wait(
    disk, committer, load
):
    shard = (await shards(disk))[0]
    queue_move(committer, shard)
    await committer.flushed()
    load.return_value = 1
    committer.hurry()  # for a second gateway's commands, which the last commit has already taken
    link = queue_move(committer, shard, replace(MOVE, position=1)).link
    stored = asyncio.create_task(committer.flushed())
    assert not (await asyncio.wait([stored], timeout=0.1))[0]
    committer.hurry()
    await stored
    assert link.send.call_count == 1


async def test_a_commits_answers_leave_before_the_end_of_a_later_batch_of_commands(committer):
    link, writes_seen, read = Link(), [], asyncio.Event()
    stream = Mock(write=AsyncMock())

    async def slow_commit(_steps):
        await read.wait()

    async def long_batch():
        if read.is_set():
            return grpc.aio.EOF
        read.set()
        return LinkRequest(commands=[LinkCommand()] * 100).SerializeToString()

    def handle(*_command):
        writes_seen.append(stream.write.call_count)

    committer._commit, stream.read = slow_commit, long_batch
    committer.add(Mock(), [], [(Client(link, 1, "ann"), b"answer", "command")], asked=True)
    writing = asyncio.create_task(link.write_to(stream, "host"))
    await eventually(lambda: committer.is_storing and stream.write.called)
    host = Mock(committer=committer, settings=TableSettings(), uptime=Mock(links=[link]))
    await TableHostApi(Mock(), host, Mock(), Mock(), Mock(handle=handle))._read(link, stream)
    writing.cancel()
    assert (len(writes_seen), writes_seen[0], writes_seen[-1]) == (100, 1, 2)


async def test_a_row_that_cannot_be_written_fails_no_other_table(disk, committer):
    shard = (await shards(disk))[0]
    poisoned = queue_move(committer, shard, replace(MOVE, hand_id="bad", move=None))
    sound = queue_move(committer, shard)
    await committer.flushed()
    assert await column(disk, schema.journal.c.hand_id) == ["hand"]
    assert (poisoned.link.send.call_count, poisoned.held) == (0, False)
    assert (sound.link.send.call_count, sound.held) == (1, True)


async def test_a_closed_table_is_loaded_until_it_owes_nothing_and_is_pruned_later(disk, committer):
    bench = Bench("big_two", ["ann"])
    table = bench.table
    shard = (await shards(disk))[shard_of(table.id)]

    async def loaded_after_saving():
        committer.add(Source(shard), bench.all(effects.Write), [], asked=True)
        await committer.flushed()
        loaded = await disk.read(partial(tables.load_shards, shards=[shard.number]))
        return [(found.state.closed, list(found.unanswered)) for found in loaded[shard.number]]

    async def left_after_pruning(before_ms):
        await disk.write(partial(housekeeping.prune_closed_tables, before_ms=before_ms))
        feed = await disk.read(partial(read_page, after=0))
        return len(await column(disk, schema.tables.c.id)), len(feed.page.entries)

    bench.ledger_is_up = False
    bench.do(inputs.Stand("ann", after_hand=False))
    [release] = table.bankroll.unanswered
    assert await loaded_after_saving() == [(True, [release])]
    assert await left_after_pruning(2**60) == (1, 1)
    bench.ledger_is_up = True
    bench.drain()
    assert await loaded_after_saving() == []
    assert await left_after_pruning(bench.now_ms) == (1, 1)
    assert await left_after_pruning(bench.now_ms + 1) == (0, 0)


async def test_finished_hands_leave_the_journal_and_in_time_the_history(disk, monkeypatch):
    bench = Bench("big_two", ["ann"], bots=3)
    old, new = bench.play_hand(), bench.play_hand()
    hands = [old.hand_id, "open", new.hand_id]
    rows = [(n // 2, *astuple(replace(MOVE, hand_id=hands[n % 3], position=n))) for n in range(30)]
    await disk.write(lambda sql: tables.write_rows(sql, schema.journal, rows))
    await disk.write(partial(history.add_hands, finished=[(old, True), (new, True)]))

    monkeypatch.setattr(housekeeping, "MOVES_A_SLICE", 4)
    from_ms = 0
    while from_ms is not None:
        from_ms = await disk.write(partial(housekeeping.sweep_journal, from_ms=from_ms))
    assert await column(disk, schema.journal.c.hand_id) == ["open"] * 10

    await disk.write(partial(housekeeping.prune_hands, before_ms=new.ended_at_ms))
    assert await column(disk, schema.hands.c.id) == [new.hand_id]
    assert await column(disk, schema.hand_players.c.hand_id) == [new.hand_id]


async def test_floods_of_chat_do_not_bury_evidence_and_old_lines_are_deleted(disk):
    bench = Bench("big_two", ["ann", "pest"])
    table = bench.table
    await disk.write(lambda sql: tables.write(sql, bench.all(effects.Write), 0))
    speakers = ["ann"] * 9 + ["pest"] * 201 + ["ann"] * 200
    lines = [
        ChatMessage(table_id=table.id, number=n, sender={"player_id": who}, sent_at_ms=n)
        for n, who in enumerate(speakers, 1)
    ]
    await disk.write(partial(chat.add, lines=lines))

    async def evidence(*quoted_times_ms):
        found = await disk.read(lambda sql: chat.evidence(sql, table.id, "pest", quoted_times_ms))
        return [line.number for line in found]

    latest = [*range(111, 211), *range(311, 411)]
    assert await evidence() == latest
    assert await evidence(10, 3, -(2**63)) == [*range(5, 11), *latest]  # the third is not his
    prune = partial(chat.prune, before_ms=400, limit=300)
    assert [await disk.write(prune) for _ in range(3)] == [300, 99, 0]
    assert await evidence(10) == [*range(400, 411)]
