"""The lobby's list for a gateway that is starting, on both databases."""

import asyncio
from contextlib import closing

from cardroom_lobby import directory
from cardroom_lobby.settings import LobbySettings
from cardroom_lobby.store.tables import LobbyProjection
from cardroom_proto.internal.v1.lobby_pb2 import ListListedTablesRequest
from cardroom_runtime.feeds.follower import store_cursor, stored_cursor
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import bring_up_to_date
from tests.presence.test_seats_and_pacing import table


async def test_it_pages_through_the_listed_tables_of_every_realm(database, tmp_path, monkeypatch):
    def fill(sql):
        private = table("b", "bob", kind="TABLE_KIND_PRIVATE")
        tables = [table("d", "dan"), table("a", "ann"), private, table("c", "load-cat")]
        LobbyProjection().apply(sql, tables)
        stored_cursor(sql, "table-big_two", lock=True)
        store_cursor(sql, "table-big_two", 4)

    async def page(game, after_id):
        request = ListListedTablesRequest(game=game, after_id=after_id)
        found = await directory.TableDirectory(store).list_listed_tables(request, None)
        return [each.id for each in found.tables], found.feed_cursor

    monkeypatch.setattr(directory, "PAGE_TABLES", 2)
    url = await asyncio.to_thread(database.fresh_url)
    with closing(Database(LobbySettings(data_dir=tmp_path, database_url=url), "lobby")) as store:
        await bring_up_to_date(store, "cardroom_lobby")
        await store.write(fill)
        assert await page("big_two", "") == (["a", "c"], 4)
        assert await page("big_two", "c") == (["d"], 4)
        assert await page("osphe", "") == ([], 0)
