"""`cardroom.internal.v1.TableDirectoryService`."""

import sqlalchemy as sa

from cardroom_lobby.store import tables
from cardroom_proto.internal.v1.lobby_pb2 import ListListedTablesRequest, ListListedTablesResponse
from cardroom_room.rpc.callers import Caller
from cardroom_room.topology import table_service
from cardroom_runtime.feeds.follower import stored_cursor
from cardroom_runtime.sql.database import Database

PAGE_TABLES = 200


class TableDirectory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def list_listed_tables(
        self, request: ListListedTablesRequest, _caller: Caller
    ) -> ListListedTablesResponse:
        def read(sql: sa.Connection) -> ListListedTablesResponse:
            cursor = stored_cursor(sql, table_service(request.game))  # first, so never too high
            page = tables.listed_after(sql, request.game, request.after_id, PAGE_TABLES)
            return ListListedTablesResponse(tables=page, feed_cursor=cursor)

        return await self._database.read(read)
