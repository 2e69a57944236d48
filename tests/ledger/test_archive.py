"""Archiving changes no answer, moves no chip and frees no key."""

import asyncio
from collections import Counter
from random import Random

import pytest
import sqlalchemy as sa

from cardroom_ledger.store import dumping, entries, schema
from cardroom_ledger.store.hands import shared_hands
from cardroom_ledger.store.statements import read_statement, read_wallet
from cardroom_proto.operator.v1.ledger_pb2 import ArchiveLedgerRequest
from cardroom_runtime.clock import DAY_MS, now_ms
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.feeds import feed
from cardroom_runtime.sql.migrations import migrate
from tests.accounts.phones import refused
from tests.harness import Stack, eventually
from tests.ledger.operations import Ledger, fund, grant, seat, settle
from tests.ledger.test_store import PLAYERS, audit, book, random_operation


def whole_feed(sql, after=0):
    found = []
    while after < feed.feed_head(sql):
        page = entries.read_page(sql, after).page
        assert (page.after, len(page.entries)) == (after, page.through - after)
        found, after = [*found, *page.entries], page.through
    return found


def answers(sql):
    ann, bob = (read_wallet(sql, player) for player in PLAYERS[:2])
    return (
        audit(sql),
        whole_feed(sql),
        whole_feed(sql, after=9),
        read_statement(sql, ann, 100, ""),
        shared_hands(sql, ann.account, [bob.account], None),
        dumping.examine(sql),
    )


def row_count(sql):
    return sql.scalar(sa.select(sa.func.count()).select_from(schema.feed))


def test_every_answer_stays_the_same_and_no_key_applies_again(sql, monkeypatch):
    monkeypatch.setattr(entries, "BLOCK_ENTRIES", 7)
    monkeypatch.setattr(feed, "PAGE_ENTRIES", 10)
    random, sittings = Random(1), Counter()
    operations = [grant(player, 3_000) for player in PLAYERS]
    while len(operations) < 90:
        operations.append(random_operation(random, operations, sittings))
    book(sql, operations[:60], day=1)
    first_day = feed.feed_head(sql)
    book(sql, operations[60:], day=2)
    reasons = [book(sql, operations, day=2) for _ in range(2)][-1]  # a refused hand may yet be paid
    before = answers(sql)
    assert before[0].balanced
    assert before[4][0]

    while entries.archive_block(sql, 2 * DAY_MS):
        pass
    assert 0 < row_count(sql) == feed.feed_head(sql) - first_day
    assert answers(sql) == before
    while entries.archive_block(sql, 3 * DAY_MS):
        pass
    assert row_count(sql) == 0
    assert book(sql, operations, day=2) == reasons
    assert answers(sql) == before


def test_the_audit_finds_a_damaged_or_missing_block(sql):
    seating = [grant("ann", 1000), grant("bob", 1000), fund("ann", 100), fund("bob", 100)]
    book(sql, [*seating, settle(seat("ann", 30), seat("bob", -30))])
    assert entries.archive_block(sql, now_ms()) == 5
    block = sql.scalar(sa.select(schema.archived_entries.c.block))
    sql.execute(schema.archived_entries.update().values(block=block[:-1] + bytes([block[-1] ^ 1])))
    assert "Block 5 of the archive is damaged." in audit(sql).faults
    with refused("ARCHIVE_DAMAGED"):
        read_statement(sql, read_wallet(sql, "ann"), 10, "")
    with refused("ARCHIVE_DAMAGED"):
        entries.read_page(sql, 0)
    sql.execute(schema.archived_entries.delete())
    assert list(audit(sql).faults) == ["The journal has 0 transfers, not 5."]


def test_an_earlier_release_refuses_to_start_once_something_is_archived(sql, tmp_path, monkeypatch):
    (tmp_path / "earlier_ledger" / "migrations").mkdir(parents=True)
    for name in ("__init__.py", "r0004_escrow.py"):
        (tmp_path / "earlier_ledger" / "migrations" / name).touch()
    monkeypatch.syspath_prepend(tmp_path)
    book(sql, [grant("ann", 1000)])
    assert entries.archive_block(sql, 1) == 0
    assert migrate(sql, "ledger", "earlier_ledger")
    assert entries.archive_block(sql, now_ms()) == 1
    assert migrate(sql, "ledger", "cardroom_ledger")
    with pytest.raises(StartupError, match="later version"):
        migrate(sql, "ledger", "earlier_ledger")


async def test_racing_calls_and_a_kill_lose_nothing_and_old_hands_can_be_annulled(database):
    async with Stack(["ledger"], database=database) as stack:
        ledger, shared = Ledger(stack), stack.settings.database_url is not None
        ann, bob = await ledger.seated(2)
        hands = [settle(seat(ann, 1), seat(bob, -1)) for _ in range(1_500)]
        for start in range(0, len(hands), 500):
            await ledger.apply(*hands[start : start + 500])
        events = await ledger.events()
        request = ArchiveLedgerRequest(before_ms=now_ms() + DAY_MS)
        with refused("INVALID_ARGUMENT"):
            await ledger.operator.ArchiveLedger(ArchiveLedgerRequest())

        # The kill comes wherever the archiving has got to by the end of this settlement.
        cut_short = asyncio.ensure_future(ledger.operator.ArchiveLedger(request, timeout=60))
        await ledger.apply(settle(seat(ann, 0), seat(bob, 0)))
        await ledger.audit()
        await stack.kill("ledger")
        await asyncio.gather(cut_short, return_exceptions=True)
        await stack.start("ledger")
        names = ["ledger", await stack.add_replica("ledger") if shared else "ledger"]
        await eventually(ledger.head)
        calls = [Ledger(stack, name).operator.ArchiveLedger(request, timeout=60) for name in names]
        answered = await asyncio.gather(*calls)
        assert sum(each.entry_count for each in answered) <= await ledger.head()
        assert (await ledger.operator.ArchiveLedger(request)).entry_count == 0

        await ledger.apply(*hands[:100])
        assert (await ledger.events())[:-1] == events
        assert await ledger.chips(ann) == (926_000, 75_500)
        assert (await ledger.annul(hand_ids=[hands[0].settle.hand_id])).hand_count == 1
        assert (await ledger.operator.ArchiveLedger(request, timeout=60)).entry_count > 0
        assert (await ledger.opponents(ann)).opponents[0].net_cents == 1_499
        report = await ledger.annul(ann, until_ms=hands[-1].settle.ended_at_ms + 1)
        assert (report.returned_cents, report.already_annulled_count) == (1_499, 1)
        assert (await ledger.audit()).balanced
