"""Archiving: old rows move into compressed blocks in the same database.

One transaction writes a block and deletes its rows. So every reader, crash and backup finds each
row in exactly one of the two places.
"""

import asyncio
import time
import zlib
from collections.abc import Callable, Sequence

import sqlalchemy as sa
import structlog
from msgspec import msgpack

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_runtime.sql.database import Database

CALL_S = 20.0  # well within the server API's default deadline

log = structlog.get_logger()


def pack(entries: Sequence[bytes]) -> bytes:
    block = zlib.compress(msgpack.encode(entries))
    assert unpack(block, 0) == list(entries), "their rows are about to be deleted"
    return block


def unpack(block: bytes, number: int) -> list[bytes]:
    """zlib's checksum covers the whole block. Raises ARCHIVE_DAMAGED."""
    try:
        return msgpack.decode(zlib.decompress(block), type=list[bytes])
    except zlib.error:
        log.error("archive_damaged", block=number)
        problem = f"Block {number} of the archive is damaged."
        raise Refusal(Reason.ARCHIVE_DAMAGED, problem) from None


def lock_archive(connection: sa.Connection) -> None:
    """Replicas take turns to change it. A SQLite writer has the whole file anyway."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(
            "SELECT pg_advisory_xact_lock(hashtext('archive of ' || current_schema))"
        )


async def archive_for_a_while(
    database: Database, archive_block: Callable[[sa.Connection, int], int], before_ms: int
) -> tuple[int, bool]:
    """Returns how many rows `archive_block` has moved, and whether it has found no more."""
    if before_ms <= 0:
        raise invalid("before_ms", "must be a time after 1970")
    count, ends_s = 0, time.monotonic() + CALL_S
    while True:
        started_s = time.monotonic()
        moved = await database.write(lambda sql: archive_block(sql, before_ms))
        count += moved
        if not moved or time.monotonic() >= ends_s:
            return count, not moved
        await asyncio.sleep(time.monotonic() - started_s)  # play keeps half of the writer's time
