"""The SQL for chat, which is stored as it was written."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.tables.ids import no_such_table
from cardroom_runtime.sql.bulk import write_rows
from cardroom_table.store.schema import chat, tables

RECENT_LINES = 100
LINES_BEFORE_A_QUOTE = 5


def add(connection: sa.Connection, lines: Sequence[ChatMessage]) -> None:
    if lines:
        rows = [(m.table_id, m.number, m.sender.player_id, m.text, m.sent_at_ms) for m in lines]
        write_rows(connection, chat, rows)


def recent(connection: sa.Connection, table_id: str, speaker_id: str = "") -> list[ChatMessage]:
    """The last lines, oldest first."""
    query = _lines_of(table_id, speaker_id).order_by(chat.c.number.desc()).limit(RECENT_LINES)
    return _read(connection, query)[::-1]


def page(
    connection: sa.Connection, table_id: str, speaker_id: str, after_number: int, limit: int
) -> list[ChatMessage]:
    _check_exists(connection, table_id)
    query = _lines_of(table_id, speaker_id).where(chat.c.number > after_number)
    return _read(connection, query.order_by(chat.c.number).limit(limit))


def evidence(
    connection: sa.Connection, table_id: str, speaker_id: str, quoted_times_ms: Sequence[int]
) -> list[ChatMessage]:
    """Others' later lines can't push out the speaker's, nor the speaker's own a quoted one."""
    _check_exists(connection, table_id)
    is_quoted = chat.c.sent_at_ms.in_(quoted_times_ms)
    quoted = _read(connection, _lines_of(table_id, speaker_id).where(is_quoted))
    numbers = {line.number - back for line in quoted for back in range(LINES_BEFORE_A_QUOTE + 1)}
    lines = [
        *recent(connection, table_id),
        *recent(connection, table_id, speaker_id),
        *_read(connection, _lines_of(table_id).where(chat.c.number.in_(numbers))),
    ]
    by_number = {line.number: line for line in lines}
    return [by_number[number] for number in sorted(by_number)]


def prune(connection: sa.Connection, before_ms: int, limit: int) -> int:
    old = sa.select(chat.c.table_id, chat.c.number).where(chat.c.sent_at_ms < before_ms)
    keys = [{"of": row[0], "line": row[1]} for row in connection.execute(old.limit(limit))]
    if keys:
        match = chat.c.table_id == sa.bindparam("of"), chat.c.number == sa.bindparam("line")
        connection.execute(chat.delete().where(*match), keys)
    return len(keys)


def _check_exists(connection: sa.Connection, table_id: str) -> None:
    if connection.scalar(sa.select(tables.c.id).where(tables.c.id == table_id)) is None:
        raise no_such_table()


def _lines_of(table_id: str, speaker_id: str = "") -> "sa.Select[*tuple[Any, ...]]":
    query = sa.select(chat).where(chat.c.table_id == table_id)
    return query.where(chat.c.sender_id == speaker_id) if speaker_id else query


def _read(connection: sa.Connection, query: "sa.Select[*tuple[Any, ...]]") -> list[ChatMessage]:
    return [
        ChatMessage(
            table_id=row.table_id,
            number=row.number,
            sender=Profile(player_id=row.sender_id),
            text=row.text,
            sent_at_ms=row.sent_at_ms,
        )
        for row in connection.execute(query)
    ]
