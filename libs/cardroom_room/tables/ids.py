"""A table's id names its game and decides its shard, so any service can route by it alone."""

import hashlib
import re
import zlib

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal

SHARDS = 64  # part of the stored format: a table's shard is written with it

_TABLE_ID = re.compile(r"([a-z][a-z0-9_]{0,31})-[0-9a-f]{24}")


def table_id_for(game: str, *origin: str) -> str:
    """The same origin, such as a player and an idempotency key, gives the same id."""
    return f"{game}-{hashlib.sha256(repr(origin).encode()).hexdigest()[:24]}"


def game_of(table_id: str) -> str:
    if match := _TABLE_ID.fullmatch(table_id):
        return match[1]
    raise no_such_table()


def shard_of(table_id: str) -> int:
    return zlib.crc32(table_id.encode()) % SHARDS


def no_such_table() -> Refusal:
    return Refusal(Reason.TABLE_NOT_FOUND, "There is no such table.")
