"""The SQL for tables, their journals and outboxes, histories and chat."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import sqlalchemy as sa
import structlog

from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.ledger_pb2 import Operation
from cardroom_proto.v1 import table_pb2
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime import feed
from cardroom_runtime.database import insert, upsert
from cardroom_table.core.chat import LINES_KEPT
from cardroom_table.core.state import JournalRow, TableState, read_state
from cardroom_table.schema import chat, hand_players, hands, journal, outbox, tables

_JOURNAL_COLUMNS = [column.name for column in fields(JournalRow)]

_CLEAR_JOURNAL = journal.delete().where(journal.c.hand_id == sa.bindparam("ended"))
_CLEAR_OUTBOX = outbox.delete().where(
    outbox.c.table_id == sa.bindparam("of"), outbox.c.number == sa.bindparam("answered")
)
_TRIM_CHAT = chat.delete().where(
    chat.c.table_id == sa.bindparam("of"), chat.c.number <= sa.bindparam("through")
)

log = structlog.get_logger()


@dataclass(slots=True)
class Writes:
    """What one commit stores for one shard."""

    table_rows: list[dict[str, Any]] = field(default_factory=list)
    journal: list[JournalRow] = field(default_factory=list)
    finished: list[tuple[HandResult, bool]] = field(default_factory=list)  # and whether public
    ledger_asked: list[tuple[str, int, Operation]] = field(default_factory=list)
    ledger_answered: list[tuple[str, int]] = field(default_factory=list)
    chat: list[ChatMessage] = field(default_factory=list)
    listings: list[table_pb2.Table] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class StoredTable:
    state: TableState
    journal: list[JournalRow]
    outbox: dict[int, Operation]
    last_result: HandResult | None


def write(connection: sa.Connection, batch: Sequence[Writes]) -> FeedPage:
    def execute_many(statement: sa.Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            connection.execute(statement, rows)

    upsert(connection, tables, [row for writes in batch for row in writes.table_rows])
    moves = (move for writes in batch for move in writes.journal)
    execute_many(journal.insert(), [{c: getattr(m, c) for c in _JOURNAL_COLUMNS} for m in moves])
    _write_history(connection, [hand for writes in batch for hand in writes.finished])
    execute_many(
        outbox.insert(),
        [
            {"table_id": table_id, "number": number, "operation": operation.SerializeToString()}
            for writes in batch
            for table_id, number, operation in writes.ledger_asked
        ],
    )
    answered = (entry for writes in batch for entry in writes.ledger_answered)
    execute_many(_CLEAR_OUTBOX, [{"of": table_id, "answered": n} for table_id, n in answered])
    lines = [line for writes in batch for line in writes.chat]
    listings = [listing for writes in batch for listing in writes.listings]
    execute_many(chat.insert(), [_chat_row(line) for line in lines])
    execute_many(
        _TRIM_CHAT,
        [{"of": line.table_id, "through": line.number - LINES_KEPT} for line in lines]
        + [{"of": listing.id, "through": 2**62} for listing in listings if listing.closed],
    )
    return feed.append(connection, [(listing.id, listing) for listing in listings])


def _write_history(connection: sa.Connection, finished: list[tuple[HandResult, bool]]) -> None:
    if not finished:
        return
    # A hand is written again if the ledger refuses it and it is voided.
    rows = [
        {
            "id": result.hand_id,
            "public": public,
            "ended_at_ms": result.ended_at_ms,
            "result": zlib.compress(result.SerializeToString(), 1),
        }
        for result, public in finished
    ]
    upsert(connection, hands, rows)
    connection.execute(
        insert(connection, hand_players).on_conflict_do_nothing(),
        [
            {"player_id": s.player.player_id, "ended_at_ms": r.ended_at_ms, "hand_id": r.hand_id}
            for r, _ in finished
            for s in r.seats
            if not s.player.bot
        ],
    )
    connection.execute(_CLEAR_JOURNAL, [{"ended": result.hand_id} for result, _ in finished])


def _chat_row(line: ChatMessage) -> dict[str, Any]:
    return {
        "table_id": line.table_id,
        "number": line.number,
        "sender_id": line.sender.player_id,
        "text": line.text,
        "sent_at_ms": line.sent_at_ms,
    }


def load_shard(connection: sa.Connection, shard: int) -> list[StoredTable]:
    states: list[TableState] = []
    for row in connection.execute(sa.select(tables).where(tables.c.live_shard == shard)):
        try:
            states.append(read_state(row.state))
        except ValueError:
            # The error would quote the row, seed and all.
            log.error("table_unreadable", table_id=row.id)
    if not states:
        return []
    moves: dict[str, list[JournalRow]] = {state.hand.id: [] for state in states if state.hand}
    for row in connection.execute(
        sa.select(*(journal.c[name] for name in _JOURNAL_COLUMNS))
        .where(journal.c.hand_id.in_(moves))
        .order_by(journal.c.hand_id, journal.c.position)
    ):
        moves[row.hand_id].append(JournalRow(*row))
    owed: dict[str, dict[int, Operation]] = {state.id: {} for state in states}
    for row in connection.execute(
        sa.select(outbox).where(outbox.c.table_id.in_(owed)).order_by(outbox.c.number)
    ):
        owed[row.table_id][row.number] = Operation.FromString(row.operation)
    last_ids = [state.last_hand_id for state in states]
    last_hands = connection.execute(sa.select(hands).where(hands.c.id.in_(last_ids)))
    results = {row.id: _result(row.result) for row in last_hands}
    return [
        StoredTable(
            state,
            moves[state.hand.id] if state.hand else [],
            owed[state.id],
            results.get(state.last_hand_id),
        )
        for state in states
    ]


def find_table(connection: sa.Connection, table_id: str) -> TableState | None:
    text = connection.execute(sa.select(tables.c.state).where(tables.c.id == table_id)).scalar()
    return None if text is None else read_state(text)


def find_hand(connection: sa.Connection, hand_id: str) -> tuple[HandResult, bool] | None:
    """The hand, and whether it was played at a public table."""
    row = connection.execute(sa.select(hands).where(hands.c.id == hand_id)).first()
    return None if row is None else (_result(row.result), row.public)


def hands_of(
    connection: sa.Connection, player_id: str, before: tuple[int, str] | None, limit: int
) -> list[HandResult]:
    """Newest first."""
    played = hand_players.c
    query = (
        sa.select(hands.c.result)
        .join(hand_players, played.hand_id == hands.c.id)
        .where(played.player_id == player_id)
        .order_by(played.ended_at_ms.desc(), played.hand_id.desc())
        .limit(limit)
    )
    if before is not None:
        query = query.where(sa.tuple_(played.ended_at_ms, played.hand_id) < before)
    return [_result(data) for data in connection.execute(query).scalars()]


def chat_of(connection: sa.Connection, table_id: str) -> list[ChatMessage]:
    rows = connection.execute(
        sa.select(chat).where(chat.c.table_id == table_id).order_by(chat.c.number)
    )
    return [
        ChatMessage(
            table_id=table_id,
            number=row.number,
            sender=Profile(player_id=row.sender_id),
            text=row.text,
            sent_at_ms=row.sent_at_ms,
        )
        for row in rows
    ]


def _result(data: bytes) -> HandResult:
    return HandResult.FromString(zlib.decompress(data))
