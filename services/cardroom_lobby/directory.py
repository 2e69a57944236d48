"""The open tables and their invitations, in SQL."""

from collections.abc import Sequence

import sqlalchemy as sa

from cardroom_lobby.chairs import has_bots, has_room, people_at
from cardroom_lobby.schema import chairs, invitations, tables
from cardroom_proto.v1.lobby_pb2 import ListTablesRequest
from cardroom_proto.v1.table_pb2 import TABLE_KIND_MATCHED, TABLE_KIND_PUBLIC, Table
from cardroom_runtime import paging
from cardroom_runtime.database import insert, upsert

Page = tuple[list[Table], str]
"""Some tables, and the token for those that follow."""


def is_listed(table: Table) -> bool:
    return table.config.kind in (TABLE_KIND_PUBLIC, TABLE_KIND_MATCHED)


def apply(connection: sa.Connection, changes: list[Table]) -> None:
    """Take in a batch from a table service's feed."""
    latest = {table.id: table for table in changes}
    still_open = [table for table in latest.values() if not table.closed]
    closed_ids = [table.id for table in latest.values() if table.closed]
    if closed_ids:
        connection.execute(tables.delete().where(tables.c.id.in_(closed_ids)))
        connection.execute(invitations.delete().where(invitations.c.table_id.in_(closed_ids)))
    upsert(connection, tables, [_row(table) for table in still_open])
    connection.execute(chairs.delete().where(chairs.c.table_id.in_(list(latest))))
    seated = [
        {"table_id": table.id, "player_id": player_id}
        for table in still_open
        for player_id in people_at(table)
    ]
    if seated:
        connection.execute(chairs.insert(), seated)


def _row(table: Table) -> dict[str, object]:
    return {
        "id": table.id,
        "game": table.config.game,
        "stake_cents": table.config.stake_cents,
        "turn_seconds": table.config.turn_seconds,
        "listed": is_listed(table),
        "has_room": has_room(table),
        "has_bots": has_bots(table),
        "created_at_ms": table.created_at_ms,
        "message": table.SerializeToString(),
    }


def find(connection: sa.Connection, table_ids: Sequence[str]) -> list[Table]:
    messages = connection.scalars(sa.select(tables.c.message).where(tables.c.id.in_(table_ids)))
    return [Table.FromString(message) for message in messages]


def listed_tables(
    connection: sa.Connection, games: Sequence[str], request: ListTablesRequest
) -> Page:
    conditions: list[sa.ColumnElement[bool]] = [tables.c.listed, tables.c.game.in_(games)]
    if request.stake_cents:
        conditions.append(tables.c.stake_cents == request.stake_cents)
    if request.turn_seconds:
        conditions.append(tables.c.turn_seconds == request.turn_seconds)
    if request.with_room:
        conditions.append(tables.c.has_room)
    if request.without_bots:
        conditions.append(~tables.c.has_bots)
    return _page(connection, conditions, request.page_size, request.page_token)


def tables_of(
    connection: sa.Connection, games: Sequence[str], player_id: str, page_size: int, page_token: str
) -> Page:
    own = sa.select(chairs.c.table_id).where(chairs.c.player_id == player_id)
    conditions = [tables.c.id.in_(own), tables.c.game.in_(games)]
    return _page(connection, conditions, page_size, page_token)


def _page(
    connection: sa.Connection,
    conditions: Sequence[sa.ColumnElement[bool]],
    page_size: int,
    page_token: str,
) -> Page:
    size = paging.page_size(page_size)
    query = sa.select(tables.c.message).where(*conditions)
    if place := paging.read_page_token(page_token):
        query = query.where(sa.tuple_(tables.c.created_at_ms, tables.c.id) < place)
    query = query.order_by(tables.c.created_at_ms.desc(), tables.c.id.desc()).limit(size + 1)
    found = [Table.FromString(message) for message in connection.scalars(query)]
    if len(found) <= size:
        return found, ""
    last = found[size - 1]
    return found[:size], paging.page_token(last.created_at_ms, last.id)


def invitation_code(connection: sa.Connection, table_id: str) -> str | None:
    query = sa.select(invitations.c.code).where(invitations.c.table_id == table_id)
    return connection.execute(query).scalar()


def keep_invitation_code(connection: sa.Connection, table_id: str, code: str) -> str:
    """Give the table this code unless it has one, and return the one that it has."""
    statement = insert(connection, invitations).values(table_id=table_id, code=code)
    connection.execute(statement.on_conflict_do_nothing(index_elements=["table_id"]))
    return invitation_code(connection, table_id) or code


def invited_table_id(connection: sa.Connection, code: str) -> str | None:
    query = sa.select(invitations.c.table_id).where(invitations.c.code == code)
    return connection.execute(query).scalar()
