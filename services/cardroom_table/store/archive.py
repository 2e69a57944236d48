"""The SQL for archived hands: compressed blocks, and two indexes into them."""

from collections.abc import Sequence
from functools import cache, partial

import sqlalchemy as sa

from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_runtime.sql import blocks
from cardroom_runtime.sql.bulk import Row, delete_keys, delete_rows, select_rows, write_rows
from cardroom_runtime.sql.migrations import refuse_code_before
from cardroom_table.store.schema import archived_hands, archived_players, hand_blocks

# Larger blocks are hardly smaller. Moves wait while one is written, and a page of a player's hands
# may open one for each hand.
BLOCK_HANDS = 32

Finished = tuple[HandResult, bool]  # with whether its table was public
Place = tuple[int, str]


def place_of(result: HandResult) -> Place:
    """In a list of hands, and so in a page token."""
    return result.ended_at_ms, result.hand_id


def add_block(connection: sa.Connection, finished: Sequence[Finished]) -> None:
    """The archive must be locked."""
    refuse_code_before(connection, "0004")
    number = (connection.scalar(sa.select(sa.func.max(hand_blocks.c.number))) or 0) + 1
    results = [result for result, _ in finished]
    block = blocks.pack([result.SerializeToString() for result in results])
    first_ended_at_ms = min(result.ended_at_ms for result in results)
    write_rows(connection, hand_blocks, [(number, first_ended_at_ms, block)])
    rows = [
        (result.hand_id, number, position, public)
        for position, (result, public) in enumerate(finished)
    ]
    write_rows(connection, archived_hands, rows)
    write_rows(connection, archived_players, _player_rows(number, results))


def take_block(connection: sa.Connection, before_ms: int) -> list[Finished]:
    """Delete a block that has a hand from before then, if there is one. Returns all its hands."""
    old = sa.select(hand_blocks.c.number).where(hand_blocks.c.first_ended_at_ms < before_ms)
    number = connection.scalar(old.order_by(hand_blocks.c.first_ended_at_ms).limit(1))
    if number is None:
        return []
    results = list(map(HandResult.FromString, _read_block(connection, number)))
    hand_ids = [result.hand_id for result in results]
    public = {row[0]: row[-1] for row in select_rows(connection, archived_hands.c.id, hand_ids)}
    delete_keys(connection, archived_players, _player_rows(number, results))
    delete_rows(connection, archived_hands.c.id, hand_ids)
    delete_rows(connection, hand_blocks.c.number, [number])
    return [(result, bool(public[result.hand_id])) for result in results]


def find_hand(connection: sa.Connection, hand_id: str) -> Finished | None:
    row = connection.execute(archived_hands.select().where(archived_hands.c.id == hand_id)).first()
    if row is None:
        return None
    return HandResult.FromString(_read_block(connection, row.block)[row.position]), row.public


def hands_of(
    connection: sa.Connection, player_id: str, count: int, from_ms: int, before: Place | None
) -> list[HandResult]:
    """At least the `count` newest that are before the place and ended from `from_ms`, unsorted."""
    played = archived_players.c
    theirs = played.player_id == player_id
    # By whole instants, since the index can't order two hands that ended together. There is one
    # instant to spare for that of `before`, whose hands may all have been listed.
    times = sa.select(played.ended_at_ms).where(theirs, played.ended_at_ms >= from_ms)
    if before is not None:
        times = times.where(played.ended_at_ms <= before[0])
    times = times.distinct().order_by(played.ended_at_ms.desc()).limit(count + 1).correlate(None)
    query = sa.select(played.block, played.position).where(theirs, played.ended_at_ms.in_(times))
    read_block = cache(partial(_read_block, connection))
    results = (
        HandResult.FromString(read_block(number)[position])
        for number, position in connection.execute(query).all()
    )
    return [result for result in results if before is None or place_of(result) < before]


def _read_block(connection: sa.Connection, number: int) -> list[bytes]:
    [(_, _, block)] = select_rows(connection, hand_blocks.c.number, [number])
    return blocks.unpack(block, number)


def _player_rows(number: int, results: Sequence[HandResult]) -> list[Row]:
    return [
        (seat.player.player_id, result.ended_at_ms, number, position)
        for position, result in enumerate(results)
        for seat in result.seats
        if not seat.player.bot
    ]
