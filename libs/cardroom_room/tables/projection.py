"""A service's own copy, in SQL, of the open tables and who sits at them.

It follows the table services' feeds and lags a little, so a table always has the last word.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

import sqlalchemy as sa

from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.players.ids import ORDINARY_REALM
from cardroom_room.tables.facts import realm_of_table
from cardroom_room.topology import table_service
from cardroom_runtime.feeds.follower import Process, follow_into
from cardroom_runtime.sql.bulk import Row, delete_rows, write_rows
from cardroom_runtime.sql.database import Database


def define_schema(
    metadata: sa.MetaData, *own: sa.Column[Any] | sa.Index
) -> tuple[sa.Table, sa.Table]:
    """Gives `tables`, which ends with the service's own columns, and `chairs`."""
    tables = sa.Table(
        "tables",
        metadata,
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("stake_cents", sa.BigInteger, nullable=False),
        sa.Column("realm", sa.Text, nullable=False, server_default=ORDINARY_REALM),
        # Only 0.1.0 reads it, during an upgrade or after a rollback. It hides every other realm.
        sa.Column("load_test", sa.Boolean, nullable=False),
        *own,
    )
    chairs = sa.Table(
        "chairs",
        metadata,
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Index("chairs_by_player", "player_id"),
    )
    return tables, chairs


def table_row(table_id: str, game: str, stake_cents: int, realm: str, own_values: Row) -> Row:
    return table_id, game, stake_cents, realm, realm != ORDINARY_REALM, *own_values


class TableProjection(ABC):
    tables: sa.Table
    chairs: sa.Table
    changing: tuple[str, ...]  # those of the service's own columns that a later change overwrites

    @abstractmethod
    def own_values(self, table: Table) -> Row: ...

    @abstractmethod
    def seated_ids(self, table: Table) -> Iterable[str]: ...

    async def follow(
        self,
        service: Process,
        database: Database,
        games: Iterable[str],
        window_s: float,
        then: Callable[[list[Table]], Awaitable[None]] | None = None,
    ) -> None:
        for game in games:
            await follow_into(
                service,
                database,
                table_service(game),
                Table,
                self.apply,
                forget=partial(self.forget_game, game=game),
                then=then,
                window_s=window_s,
            )

    def apply(self, connection: sa.Connection, changes: list[Table]) -> None:
        latest = {table.id: table for table in changes if table.id}  # the rest are hands
        still_open = [table for table in latest.values() if not table.closed]
        delete_rows(connection, self.tables.c.id, [t.id for t in latest.values() if t.closed])
        occupied: list[Row] = []
        vacant: list[Row] = []  # they don't show their realm, so they keep the one that they had
        for table in still_open:
            config, realm, own = table.config, realm_of_table(table), self.own_values(table)
            row = table_row(table.id, config.game, config.stake_cents, realm or ORDINARY_REALM, own)
            (vacant if realm is None else occupied).append(row)
        write_rows(connection, self.tables, occupied, ("realm", "load_test", *self.changing))
        write_rows(connection, self.tables, vacant, self.changing)
        delete_rows(connection, self.chairs.c.table_id, list(latest))
        seated = [(table.id, id_) for table in still_open for id_ in self.seated_ids(table)]
        write_rows(connection, self.chairs, seated)

    def forget_game(self, connection: sa.Connection, game: str) -> None:
        """Before its feed is read again from the start."""
        of_game = sa.select(self.tables.c.id).where(self.tables.c.game == game)
        connection.execute(self.chairs.delete().where(self.chairs.c.table_id.in_(of_game)))
        connection.execute(self.tables.delete().where(self.tables.c.game == game))
