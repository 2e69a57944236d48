"""The SQL for finished hands. Each has rows of its own until it is moved to the archive."""

import zlib
from collections.abc import Sequence

import sqlalchemy as sa

from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.blocks import lock_archive
from cardroom_runtime.sql.bulk import delete_keys, delete_rows, write_rows
from cardroom_runtime.sql.keyset import select_page
from cardroom_table.store import archive
from cardroom_table.store.schema import hand_players, hands, tables


def add_hands(connection: sa.Connection, finished: Sequence[tuple[HandResult, bool]]) -> None:
    """Each with whether it was public. One that the ledger refuses is written again, voided."""
    rows = [
        (result.hand_id, public, result.ended_at_ms, _pack(result)) for result, public in finished
    ]
    write_rows(connection, hands, rows, ["result"])
    people = [key for result, _ in finished for key in player_keys(result)]
    write_rows(connection, hand_players, people, ["hand_id"])


def player_keys(result: HandResult) -> list[tuple[str, int, str]]:
    players = (seat.player for seat in result.seats)
    return [(p.player_id, result.ended_at_ms, result.hand_id) for p in players if not p.bot]


def _pack(result: HandResult) -> bytes:
    # A result has a few KB, and setting up zlib's usual 256 KB would cost more than packing them.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=5)
    return packer.compress(result.SerializeToString()) + packer.flush()


def unpack(data: bytes) -> HandResult:
    return HandResult.FromString(zlib.decompress(data))


def find_hand(connection: sa.Connection, hand_id: str) -> tuple[HandResult, bool] | None:
    """The hand, and whether it was played at a public table."""
    row = connection.execute(sa.select(hands).where(hands.c.id == hand_id)).first()
    return (unpack(row.result), row.public) if row else archive.find_hand(connection, hand_id)


def hands_of(
    connection: sa.Connection, player_id: str, size: int, token: str
) -> tuple[list[HandResult], str]:
    """A page of them, newest first, and the token for the next."""
    played = hand_players.c
    order = played.ended_at_ms, played.hand_id
    query = (
        sa.select(hands.c.result, *order)
        .join(hand_players, played.hand_id == hands.c.id)
        .where(played.player_id == player_id)
    )
    rows, next_token = select_page(connection, query, order, size, token)
    page = [unpack(row.result) for row in rows]
    from_ms = page[-1].ended_at_ms if next_token else 0
    page += archive.hands_of(
        connection, player_id, size + 1, from_ms, paging.read_page_token(token)
    )
    page.sort(key=archive.place_of, reverse=True)
    if len(page) > size:
        next_token = paging.page_token(*archive.place_of(page[size - 1]))
    return page[:size], next_token


def archive_block(connection: sa.Connection, before_ms: int) -> int:
    """Move the oldest hands that ended before then into one block. Returns how many."""
    lock_archive(connection)
    oldest = _oldest(connection, before_ms, archive.BLOCK_HANDS)
    # A hand that the ledger has yet to confirm may be written again, voided.
    at_theirs = tables.c.id.in_({result.table_id for result in oldest})
    unpaid_ids = set(connection.scalars(sa.select(tables.c.open_hand_id).where(at_theirs)))
    paid = [result for result in oldest if result.hand_id not in unpaid_ids]
    # Read again, as another host may have voided and confirmed one between those two queries.
    rows = sa.select(hands).where(hands.c.id.in_([result.hand_id for result in paid]))
    finished = [(unpack(row.result), row.public) for row in connection.execute(rows)]
    if finished:
        archive.add_block(connection, finished)
        _delete(connection, paid)
    return len(finished)


def prune(connection: sa.Connection, before_ms: int, limit: int) -> int:
    """Delete about `limit` hands that ended before then. Returns fewer only if none is left."""
    lock_archive(connection)
    old = _oldest(connection, before_ms, limit)
    _delete(connection, old)
    count = len(old)
    while count < limit and (finished := archive.take_block(connection, before_ms)):
        add_hands(connection, [each for each in finished if each[0].ended_at_ms >= before_ms])
        count += len(finished)
    return count


def _oldest(connection: sa.Connection, before_ms: int, limit: int) -> list[HandResult]:
    old = sa.select(hands.c.result).where(hands.c.ended_at_ms < before_ms)
    return list(map(unpack, connection.scalars(old.order_by(hands.c.ended_at_ms).limit(limit))))


def _delete(connection: sa.Connection, results: Sequence[HandResult]) -> None:
    delete_keys(connection, hand_players, [key for each in results for key in player_keys(each)])
    delete_rows(connection, hands.c.id, [result.hand_id for result in results])
