"""The open tables, and the lists of them."""

from collections.abc import Sequence

import sqlalchemy as sa

from cardroom_games.configs import uses_demo_chips
from cardroom_lobby.store.schema import chairs, invitations, tables
from cardroom_proto.v1.lobby_pb2 import ListTablesRequest
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.tables.facts import is_listed, occupancy, people_at
from cardroom_room.tables.projection import TableProjection
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.bulk import Row, delete_rows, select_rows
from cardroom_runtime.sql.keyset import select_page

Page = tuple[list[Table], str]
"""Some tables, and the token for those that follow."""


class LobbyProjection(TableProjection):
    tables, chairs = tables, chairs
    changing = ("has_room", "has_bots", "message")

    def own_values(self, table: Table) -> Row:
        return (
            table.config.turn_seconds,
            is_listed(table),
            uses_demo_chips(table.config),
            occupancy(table).has_room,
            any(chair.player.bot for chair in table.chairs),
            table.created_at_ms,
            table.SerializeToString(),
        )

    def seated_ids(self, table: Table) -> set[str]:
        return people_at(table)

    def apply(self, connection: sa.Connection, changes: list[Table]) -> None:
        super().apply(connection, changes)
        delete_rows(connection, invitations.c.table_id, [t.id for t in changes if t.closed])


def find(connection: sa.Connection, table_ids: Sequence[str]) -> dict[str, Table]:
    rows = select_rows(connection, tables.c.id, table_ids)
    return {table_id: Table.FromString(message) for table_id, *_, message in rows}


def listed(
    connection: sa.Connection, games: Sequence[str], request: ListTablesRequest, realm: str
) -> Page:
    conditions = [tables.c.realm == realm, tables.c.listed == sa.true()]
    conditions.append(tables.c.game.in_(games))
    if request.stake_cents:
        conditions.append(tables.c.stake_cents == request.stake_cents)
    if request.turn_seconds:
        conditions.append(tables.c.turn_seconds == request.turn_seconds)
    if request.with_room:
        conditions.append(tables.c.has_room)
    if request.without_bots:
        conditions.append(~tables.c.has_bots)
    return _page(connection, conditions, request.page_size, request.page_token)


def listed_after(connection: sa.Connection, game: str, after_id: str, limit: int) -> list[Table]:
    """In every realm."""
    conditions = (tables.c.listed == sa.true(), tables.c.game == game, tables.c.id > after_id)
    query = sa.select(tables.c.message).where(*conditions).order_by(tables.c.id).limit(limit)
    return list(map(Table.FromString, connection.execute(query).scalars()))


def of_player(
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
    by = (tables.c.created_at_ms, tables.c.id)
    query = sa.select(tables.c.message, *by).where(*conditions)
    rows, next_token = select_page(connection, query, by, size, page_token)
    return [Table.FromString(row.message) for row in rows], next_token
