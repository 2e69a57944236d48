"""Transactions on a real database, with no service around them."""

import asyncio
import gc
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from cardroom_accounts.store.players import Player
from cardroom_accounts.store.schema import token_clock
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.transactions import CountedRefusal, Store
from cardroom_proto.refusals import Refusal
from cardroom_room.settings import Settings
from cardroom_runtime.feeds.feed import read_page
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import migrate
from tests.harness import eventually


@pytest.fixture
async def store(tmp_path):
    with closing(Database(Settings(data_dir=tmp_path), "accounts")) as database:
        await database.write(lambda sql: migrate(sql, database.schema, "cardroom_accounts"))
        yield Store(database, SimpleNamespace(announce=lambda _page: None), lambda *_news: None)


@pytest.mark.parametrize("kind", [Refusal, CountedRefusal])
async def test_a_refusal_whose_caller_has_hung_up_is_not_logged(store, caplog, kind):
    begun, hung_up = threading.Event(), threading.Event()

    def refuse(_change):
        begun.set()
        hung_up.wait(30)
        raise kind("WRONG_CODE", "That is not the code.")

    earlier_tasks = asyncio.all_tasks()
    call = asyncio.create_task(store.change(refuse))
    await eventually(begun.is_set)
    call.cancel()
    await asyncio.wait([call])
    hung_up.set()
    await asyncio.wait(asyncio.all_tasks() - earlier_tasks)
    await store.change(lambda _change: None)  # after which nothing holds on to the last
    del call
    gc.collect()

    assert "That is not the code." not in caplog.text


async def test_a_revocation_leaves_the_feed_when_its_last_token_has_run_out(store):
    def entries_left_after(change, wait_ms):
        change.sql.execute(token_clock.update().values(time_ms=change.now_ms + wait_ms))
        sessions.forget_old(change)
        return len(read_page(change.sql, 0).page.entries)

    def sign_in_and_out(change):
        sessions.revoke(change, [sessions.start(change, Player("ann", 0), "key").session_id])

    await store.change(sign_in_and_out)
    assert await store.change(lambda change: entries_left_after(change, 0)) == 1
    lapsed_ms = sessions.TOKENS_LINGER_MS + 1
    assert await store.change(lambda change: entries_left_after(change, lapsed_ms)) == 0
    with pytest.raises(sessions.SignedOut):
        await store.read(lambda sql: sessions.with_key(sql, "key"))
