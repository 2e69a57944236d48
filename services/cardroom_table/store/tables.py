"""The SQL for tables and their journals."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import starmap
from typing import Any, NamedTuple

import sqlalchemy as sa
import structlog
from google.protobuf.message import Message
from msgspec.structs import astuple

from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Operation
from cardroom_proto.internal.v1.table_host_pb2 import HandEntry
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.history_pb2 import Notice
from cardroom_room.tables.ids import shard_of
from cardroom_runtime.feeds import feed
from cardroom_runtime.sql.bulk import select_rows, write_rows
from cardroom_table.domain import effects, stored
from cardroom_table.domain.inputs import JournalRow
from cardroom_table.store import chat, history, notices
from cardroom_table.store.schema import hands, journal, tables

_OPEN = tables.c.done_at_ms.is_(None)
_CHANGING = ("open_hand_id", "state", "outbox")

log = structlog.get_logger()


class StoredTable(NamedTuple):
    state: stored.StoredState
    journal: Sequence[JournalRow] = ()
    unanswered: Sequence[Operation] = ()
    last_result: HandResult | None = None


def write(connection: sa.Connection, writes: Sequence[effects.Write], now_ms: int) -> FeedPage:
    moves, finished, lines = [], [], []
    saves: dict[str, effects.SaveTable] = {}  # only a table's last counts
    told: dict[tuple[str, str], Notice] = {}
    entries: list[tuple[str, Message]] = []
    for each in writes:
        match each:
            case effects.AppendMove():
                moves.append((now_ms, *astuple(each.row)))
            case effects.SaveTable():
                saves[each.table_id] = each
            case effects.SaveHand():
                finished.append((each.result, each.public))
            case effects.SaveChat():
                lines.append(each.line)
            case effects.SaveNotice():
                told[each.player_id, each.notice.id] = each.notice
            case effects.AnnounceTable():
                entries.append(((listing := each.listing.decode()).id, listing))
            case effects.AnnounceHand():
                subject = hand_subject(each.hand.settle.table_id, each.hand.number)
                entries.append((subject, HandEntry(hand=each.hand)))
    write_rows(connection, journal, moves)
    if not saves:
        return FeedPage()
    # Naming an indexed column rewrites its index, whether or not the value has changed.
    write_rows(connection, tables, [_row(s) for s in saves.values() if not s.done_at_ms], _CHANGING)
    done = [_row(save) for save in saves.values() if save.done_at_ms]
    write_rows(connection, tables, done, (*_CHANGING, "done_at_ms"))
    history.add_hands(connection, finished)
    chat.add(connection, lines)
    notices.add(connection, told)
    return feed.append(connection, entries)


def hand_subject(table_id: str, number: int) -> str:
    return f"{table_id}/{number}"


def _row(save: effects.SaveTable) -> tuple[Any, ...]:
    outbox = ApplyRequest(operations=save.unanswered).SerializeToString()
    shard, state = shard_of(save.table_id), save.state.decode()
    return save.table_id, shard, save.done_at_ms, save.open_hand_id, state, outbox


def load_shards(connection: sa.Connection, shards: Sequence[int]) -> dict[int, list[StoredTable]]:
    """All at once, since on SQLite finding any hand's moves means reading the whole journal."""
    loaded: dict[int, list[StoredTable]] = {shard: [] for shard in shards}
    for found in _load(connection, _OPEN & tables.c.shard.in_(shards)):
        loaded[shard_of(found.state.id)].append(found)
    return loaded


def load_table(connection: sa.Connection, table_id: str) -> StoredTable | None:
    """None unless it is open, or still owes the ledger something."""
    return next(iter(_load(connection, _OPEN & (tables.c.id == table_id))), None)


def _load(connection: sa.Connection, wanted: sa.ColumnElement[bool]) -> list[StoredTable]:
    found = []
    for row in connection.execute(sa.select(tables).where(wanted)):
        try:
            found.append((stored.decode(row.state), ApplyRequest.FromString(row.outbox).operations))
        except Exception:
            # The error might quote the row, seed and all.
            log.error("table_unreadable", table_id=row.id)
    moves: defaultdict[str, list[JournalRow]] = defaultdict(list)
    is_open = journal.c.hand_id.in_(sa.select(tables.c.open_hand_id).where(wanted))
    query = sa.select(*(journal.c[name] for name in JournalRow.__struct_fields__)).where(is_open)
    for move in starmap(JournalRow, connection.execute(query).all()):
        moves[move.hand_id].append(move)
    last_ids = [state.last_hand_id for state, _ in found if state.last_hand_id]
    results = {row[0]: row[-1] for row in select_rows(connection, hands.c.id, last_ids)}
    loaded = []
    for state, unanswered in found:
        try:
            packed = results.get(state.last_hand_id)
            last_result = None if packed is None else history.unpack(packed)
        except Exception:
            log.error("table_unreadable", table_id=state.id)
            continue
        own_moves = sorted(moves[state.hand.id]) if state.hand else []
        loaded.append(StoredTable(state, own_moves, unanswered, last_result))
    return loaded


def find_table(connection: sa.Connection, table_id: str) -> stored.StoredState | None:
    text = connection.execute(sa.select(tables.c.state).where(tables.c.id == table_id)).scalar()
    return None if text is None else stored.decode(text)


def open_tables(
    connection: sa.Connection, after_id: str, player_id: str, limit: int
) -> list[stored.StoredState]:
    """In the order of their ids. Only those at which this player has a chair, if one is named."""
    query = sa.select(tables.c.state).where(_OPEN, tables.c.id > after_id).order_by(tables.c.id)
    if player_id:
        mention = f'"player_id":"{player_id}"'
        query = query.where(tables.c.state.contains(mention, autoescape=True))
    return [stored.decode(text) for text in connection.execute(query.limit(limit)).scalars()]


def count_open(connection: sa.Connection) -> tuple[dict[int, int], int]:
    """The open tables by shard, and how many have a hand that is under way or not yet paid."""
    query = sa.select(tables.c.shard, sa.func.count(), sa.func.count(tables.c.open_hand_id))
    rows = connection.execute(query.where(_OPEN).group_by(tables.c.shard)).all()
    return {shard: count for shard, count, _ in rows}, sum(in_hand for _, _, in_hand in rows)
