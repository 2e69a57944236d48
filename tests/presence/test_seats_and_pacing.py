import asyncio
from unittest.mock import Mock

import pytest

from cardroom_gateway.session.paced_queue import PacedQueue
from cardroom_gateway.session.presence.seats import Seats
from cardroom_proto.internal.v1.lobby_pb2 import ListListedTablesResponse
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.table_pb2 import Table, TableKind
from tests.harness import eventually

LISTED = {"TABLE_KIND_PUBLIC", "TABLE_KIND_MATCHED"}


def table(table_id, *player_ids, kind="TABLE_KIND_PUBLIC", **fields):
    chairs = [{"status": "CHAIR_STATUS_PLAYING", "player": {"player_id": p}} for p in player_ids]
    return Table(id=table_id, config={"game": "big_two", "kind": kind}, chairs=chairs, **fields)


@pytest.mark.parametrize("kind", TableKind.keys())
def test_only_a_listed_table_is_shown(kind):
    seats = Seats(lambda _: None)
    seats.hear(table("t", "ann", kind=kind))
    assert (seats.table_of("ann") is not None) == (kind in LISTED)


def test_of_several_tables_the_newest_is_shown():
    changed = set()
    seats = Seats(changed.update)
    seats.hear(table("new", "ann", "bob", created_at_ms=2))
    seats.hear(table("old", "ann", created_at_ms=1))
    assert seats.table_of("ann").id == "new"
    changed.clear()
    seats.hear(table("new", closed=True))
    assert (seats.table_of("ann").id, seats.table_of("bob")) == ("old", None)
    assert changed == {"ann", "bob"}


async def test_loading_trusts_neither_a_lagging_lobby_nor_a_page_that_the_feed_has_overtaken():
    seats, feed = Seats(lambda _: None), Mock(cursor=7, caught_up=asyncio.Event())
    feed.caught_up.set()
    answers = [
        ListListedTablesResponse(tables=[table("closed-lately", "ann")], feed_cursor=6),
        ListListedTablesResponse(tables=[table("a", "bob"), table("b", "cat")], feed_cursor=7),
        ListListedTablesResponse(feed_cursor=8),
    ]

    async def answer(_request):
        seats.hear(table("a", closed=True))
        return answers.pop(0)

    await seats.load(Mock(ListListedTables=answer), "big_two", feed)
    assert [name for name in ("ann", "bob", "cat") if seats.table_of(name)] == ["cat"]


async def test_a_paced_queue_merges_bounds_and_retries():
    batches = []

    async def work(batch):
        batches.append(batch)
        if len(batches) == 1:
            raise Refusal("UNAVAILABLE", "Not yet.")

    queue = PacedQueue(work, batch_bound=2, pause_s=0)
    queue.add("abcab")
    queue.add_first("d")
    running = asyncio.create_task(queue.run())
    await eventually(lambda: len(batches) == 3)
    running.cancel()
    assert batches == [["d", "a"], ["b", "c"], ["d", "a"]]
