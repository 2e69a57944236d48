"""The feed's entries, whether each still has its own row or has been archived in a block.

Only entries are archived. Postings, receipts and balances stay as they are, so archiving can
neither move a chip nor free a key.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import sqlalchemy as sa

from cardroom_ledger.store.schema import archived_entries, feed
from cardroom_proto.internal.v1.feed_pb2 import FeedPage, ReadFeedResponse
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_runtime.feeds import feed as feeds
from cardroom_runtime.sql import blocks
from cardroom_runtime.sql.migrations import refuse_code_before

# Larger blocks are hardly smaller, and a page of a statement may open one for each line.
BLOCK_ENTRIES = 64

_ROWS_AT = sa.select(feed.c.number, feed.c.entry).where(
    feed.c.number.in_(sa.bindparam("numbers", expanding=True))
)
_ROWS_AFTER = (
    sa.select(feed.c.number, feed.c.entry)
    .where(feed.c.number > sa.bindparam("after"))
    .order_by(feed.c.number)
    .limit(sa.bindparam("limit"))
)
_BLOCK_AFTER = (
    archived_entries.select()
    .where(archived_entries.c.last_number > sa.bindparam("after"))
    .order_by(archived_entries.c.last_number)
    .limit(1)
)


def events_at(connection: sa.Connection, numbers: Sequence[int]) -> dict[int, LedgerEvent]:
    """In the order of `numbers`, without any that the ledger lacks."""
    found = dict(connection.execute(_ROWS_AT, {"numbers": numbers}).all()) if numbers else {}
    block: dict[int, bytes] = {}
    for number in sorted({*numbers} - found.keys()):
        if number not in block:
            block = _block_after(connection, number - 1)
        if number in block:
            found[number] = block[number]
    return {number: LedgerEvent.FromString(found[number]) for number in numbers if number in found}


def entries_after(connection: sa.Connection, after: int, limit: int) -> dict[int, bytes]:
    """By number, in order."""
    found = dict(islice(archived_after(connection, after), limit))
    return found | _rows_after(connection, after, limit - len(found))


def archived_after(connection: sa.Connection, after: int) -> Iterator[tuple[int, bytes]]:
    while block := _block_after(connection, after):
        yield from (each for each in block.items() if each[0] > after)
        after = max(block)


def read_page(connection: sa.Connection, after: int | None) -> ReadFeedResponse:
    """So a follower can start from nothing, as the leaderboard does for a rebuild."""
    if after is not None and (
        archived := dict(islice(archived_after(connection, after), feeds.PAGE_ENTRIES))
    ):
        page = FeedPage(after=after, through=max(archived), entries=archived.values())
        return ReadFeedResponse(page=page, head=feeds.feed_head(connection))
    return feeds.read_page(connection, after)


def archive_block(connection: sa.Connection, before_ms: int) -> int:
    """Move the oldest entries that were booked before then into one block. Returns how many."""
    blocks.lock_archive(connection)
    rows = _rows_after(connection, 0, BLOCK_ENTRIES)
    entries, number = [], min(rows, default=0)
    while number in rows and LedgerEvent.FromString(rows[number]).booked_at_ms < before_ms:
        entries.append(rows[number])
        number += 1
    if entries:
        refuse_code_before(connection, "0005")
        block = {"last_number": number - 1, "block": blocks.pack(entries)}
        connection.execute(archived_entries.insert(), block)
        connection.execute(feed.delete().where(feed.c.number < number))
    return len(entries)


def _rows_after(connection: sa.Connection, after: int, limit: int) -> dict[int, bytes]:
    return dict(connection.execute(_ROWS_AFTER, {"after": after, "limit": limit}).all())


def _block_after(connection: sa.Connection, after: int) -> dict[int, bytes]:
    """All of the first that has a later entry, or nothing."""
    if (row := connection.execute(_BLOCK_AFTER, {"after": after}).first()) is None:
        return {}
    entries = blocks.unpack(row.block, row.last_number)
    return dict(enumerate(entries, row.last_number - len(entries) + 1))
