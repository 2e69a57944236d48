"""Inboxes on a real database, with no service around them."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from cardroom_accounts.domain.ids import random_id
from cardroom_accounts.store import inbox, players, schema
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.transactions import Store
from cardroom_proto.v1.inbox_pb2 import InboxMessage
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import bring_up_to_date

NOTICE = InboxMessage(operator_notice={"text": "Hello"})


@pytest.fixture
async def store(database, tmp_path):
    with closing(Database(database.settings(tmp_path), "accounts")) as accounts:
        await bring_up_to_date(accounts, "cardroom_accounts")
        feed, told = SimpleNamespace(announce=lambda _page: None), []
        store = Store(accounts, feed, lambda player_ids, _frame: told.extend(player_ids))
        store.told = told
        yield store


async def new_players(store, count):
    made = [Player(random_id(), 0) for _ in range(count)]
    await store.change(lambda change: players.add(change, made))
    return [player.player_id for player in made]


async def traces(store):
    """How many rows the inboxes have, and how many events the feed has of them."""
    count = sa.select(sa.func.count())
    rows = count.select_from(schema.inbox)
    events = count.select_from(schema.feed).where(schema.feed.c.subject.startswith("inbox:"))
    return await store.read(lambda sql: (sql.scalar(rows), sql.scalar(events)))


async def test_two_thousand_players_are_each_told_once(store):
    ids = await new_players(store, 2_000)
    for some in (ids[:500], ids, ids):
        await store.change(lambda change, some=some: inbox.send(change, some, NOTICE, key="k"))
    assert store.told == ids
    assert await traces(store) == (2_000, 2_000)


async def test_a_read_message_is_forgotten_in_time_and_an_unread_one_is_kept(store):
    ann, bob = await new_players(store, 2)
    await store.change(lambda change: inbox.send(change, [ann, bob], NOTICE, key="k"))
    await store.change(lambda change: inbox.mark_read(change, ann, [inbox.id_for("k")]))
    for later_ms, left in ((inbox.KEY_KEPT_MS // 2, (2, 2)), (2 * inbox.KEY_KEPT_MS, (1, 1))):
        await store.change(
            lambda change, ms=later_ms: inbox.forget_old(replace(change, now_ms=change.now_ms + ms))
        )
        assert await traces(store) == left
    assert len(await store.read(lambda sql: inbox.of_player(sql, bob))) == 1


async def test_a_deletion_leaves_no_trace_of_who_wrote_to_whom(store):
    ann, bob = await new_players(store, 2)
    for sender, recipient in ((ann, bob), (bob, ann)):
        message = InboxMessage(sender=Profile(player_id=sender), table_invitation={})
        await store.change(lambda change, to=recipient, it=message: inbox.send(change, [to], it))
    assert await traces(store) == (2, 2)
    await store.change(lambda change: inbox.erase(change, [ann]))
    assert await traces(store) == (0, 0)
