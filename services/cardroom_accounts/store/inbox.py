"""Players' inboxes.

A message for everyone is one row, and a player who reads it gets an empty row of their own.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from cardroom_accounts.domain.bans import FOR_GOOD_MS
from cardroom_accounts.domain.ids import derived_id, random_id
from cardroom_accounts.store import events, players
from cardroom_accounts.store.schema import blocks, inbox
from cardroom_accounts.store.schema import players as player_rows
from cardroom_accounts.store.transactions import Change
from cardroom_proto.v1.inbox_pb2 import InboxChange, InboxMessage
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_room.players.ids import ORDINARY_REALM, realm_of
from cardroom_room.players.news import EVERYONE
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.bulk import write_rows
from cardroom_runtime.sql.keyset import Row, select_page

# How long a row outlives its message, so that a repeated key sends nothing.
KEY_KEPT_MS = 30 * 24 * 3_600_000

Page = tuple[list[InboxMessage], str]
"""Some messages, newest first, and the token for those that follow."""


def send(
    change: Change,
    player_ids: Collection[str],
    message: InboxMessage,
    *,
    topic: str = "",
    key: str = "",
) -> None:
    """Store, push and log a message, as `Notification` in internal/v1/inbox.proto describes.

    Without a key, every call sends a new one.
    """
    message = _stamped(change, message, key)
    sender_id = message.sender.player_id
    if sender_id:
        senders = players.with_ids(change.sql, [sender_id])
        if not senders or senders[0].deleted or senders[0].is_banned(change.now_ms):
            return
        message.sender.CopyFrom(senders[0].profile)
    passed_over = _holders(change.sql, player_ids, message.id) | _blocked(change.sql, sender_id)
    known = players.with_ids(change.sql, player_ids)
    ids = [each.player_id for each in known if not (each.deleted or each.player_id in passed_over)]
    if ids:
        if topic:
            withdraw(change, topic, ids)
        _add(change, ids, message, topic)


def send_to_everyone(change: Change, message: InboxMessage, *, topic: str, key: str) -> None:
    """To the ordinary realm, including players who sign up before it expires."""
    message = _stamped(change, message, key)
    if not _holders(change.sql, [EVERYONE], message.id):
        _add(change, [EVERYONE], message, topic)


def withdraw(change: Change, topic: str, player_ids: Collection[str] | None = None) -> None:
    """Take back the unread messages on a topic, by default from everyone who has one."""
    whose = sa.true() if player_ids is None else inbox.c.player_id.in_(player_ids)
    _remove(change, (inbox.c.topic == topic) & whose)


def withdraw_between(change: Change, one_id: str, other_id: str) -> None:
    """Whatever either has sent to the other."""
    pair = (one_id, other_id)
    _remove(change, inbox.c.player_id.in_(pair) & inbox.c.sender_id.in_(pair))


def hide_from_recipients(change: Change, sender_id: str) -> None:
    """At a ban. Reads leave the sender's messages out for as long as it lasts."""
    sent = inbox.select().where(inbox.c.sender_id == sender_id, inbox.c.unread)
    _push_removals(change, change.sql.execute(sent))


def mark_read(change: Change, player_id: str, message_ids: Collection[str]) -> None:
    named = inbox.c.message_id.in_(message_ids)
    _remove(change, (inbox.c.player_id == player_id) & named)
    shared = change.sql.execute(inbox.select().where(_shared_with(player_id), named)).all()
    marks = [
        (player_id, row.message_id, "", "", row.sent_at_ms, row.expires_at_ms, False, b"")
        for row in shared
    ]
    write_rows(change.sql, inbox, marks)
    if shared:
        _push_removal(change, player_id, [row.message_id for row in shared])


def page(sql: sa.Connection, player_id: str, page_size: int, page_token: str) -> Page:
    return _page(sql, _waiting_for(player_id), page_size, page_token)


def page_on_topics(
    sql: sa.Connection, player_id: str, topic_prefix: str, page_size: int, page_token: str
) -> Page:
    """Only what is addressed to this id, which may be `EVERYONE`."""
    query = _waiting_for(player_id).where(
        inbox.c.player_id == player_id, inbox.c.topic.startswith(topic_prefix)
    )
    return _page(sql, query, page_size, page_token)


def has_topic(sql: sa.Connection, topic: str) -> bool:
    return bool(sql.scalar(sa.exists().where(inbox.c.topic == topic).select()))


def of_player(sql: sa.Connection, player_id: str) -> list[InboxMessage]:
    query = _waiting_for(player_id).order_by(inbox.c.sent_at_ms.desc(), inbox.c.message_id.desc())
    return _messages(sql, sql.execute(query).all())


def erase(change: Change, player_ids: Collection[str]) -> None:
    _delete(change, inbox.c.player_id.in_(player_ids))
    sent = inbox.c.sender_id.in_(player_ids)
    _remove(change, sent)
    _delete(change, sent)


def forget_old(change: Change) -> None:
    _delete(change, inbox.c.expires_at_ms < change.now_ms - KEY_KEPT_MS)


def id_for(key: str) -> str:
    return derived_id(key)


def _stamped(change: Change, message: InboxMessage, key: str) -> InboxMessage:
    stamped = InboxMessage()
    stamped.CopyFrom(message)
    stamped.id = id_for(key) if key else random_id()
    stamped.sent_at_ms = change.now_ms
    return stamped


def _holders(sql: sa.Connection, player_ids: Collection[str], message_id: str) -> set[str]:
    query = sa.select(inbox.c.player_id).where(
        inbox.c.player_id.in_(player_ids), inbox.c.message_id == message_id
    )
    return set(sql.scalars(query))


def _blocked(sql: sa.Connection, sender_id: str) -> set[str]:
    """Those with a block between them and the sender, whoever made it."""
    if not sender_id:
        return set()
    either_way = sa.union(
        sa.select(blocks.c.player_id).where(blocks.c.blocked_id == sender_id),
        sa.select(blocks.c.blocked_id).where(blocks.c.player_id == sender_id),
    )
    return set(sql.scalars(either_way))


def _add(change: Change, player_ids: Sequence[str], message: InboxMessage, topic: str) -> None:
    frame = ServerFrame(inbox=InboxChange(added=[message]))
    sender_id = message.sender.player_id
    message.ClearField("sender")  # names are looked up when it is read, so no former one is kept
    row = (message.id, sender_id, topic, change.now_ms, message.expires_at_ms or FOR_GOOD_MS, True)
    data = message.SerializeToString()
    write_rows(change.sql, inbox, [(player_id, *row, data) for player_id in player_ids])
    change.news.append((player_ids, frame))
    for player_id in player_ids:
        events.inbox_message_sent(change, player_id, sender_id, message)


def _remove(change: Change, which: sa.ColumnElement[bool]) -> None:
    emptied = inbox.update().values(unread=False, message=b"", expires_at_ms=change.now_ms)
    removed = change.sql.execute(
        emptied.where(which, inbox.c.unread).returning(inbox.c.player_id, inbox.c.message_id)
    ).all()
    _push_removals(change, removed)


def _delete(change: Change, which: sa.ColumnElement[bool]) -> None:
    events.forget_messages(change, which)
    change.sql.execute(inbox.delete().where(which))


def _push_removals(change: Change, rows: Iterable[Row]) -> None:
    by_player: dict[str, list[str]] = {}
    for row in rows:
        by_player.setdefault(row.player_id, []).append(row.message_id)
    for player_id, message_ids in by_player.items():
        _push_removal(change, player_id, message_ids)


def _push_removal(change: Change, player_id: str, message_ids: list[str]) -> None:
    change.news.append(([player_id], ServerFrame(inbox=InboxChange(removed_ids=message_ids))))


def _shared_with(player_id: str) -> sa.ColumnElement[bool]:
    """The messages for everyone that this player has not read."""
    if realm_of(player_id) != ORDINARY_REALM:
        return sa.false()
    own = inbox.alias()
    is_read = sa.exists().where(
        own.c.player_id == player_id, own.c.message_id == inbox.c.message_id, ~own.c.unread
    )
    return (inbox.c.player_id == EVERYONE) & inbox.c.unread & ~is_read


def _waiting_for(player_id: str) -> sa.Select[*tuple[Any, ...]]:
    sender_is_banned = sa.exists().where(
        player_rows.c.player_id == inbox.c.sender_id, ~players.IS_NOT_BANNED
    )
    waiting = inbox.select().where(
        ((inbox.c.player_id == player_id) & inbox.c.unread) | _shared_with(player_id),
        inbox.c.expires_at_ms > (time_ms := now_ms()),
        ~sender_is_banned,
    )
    return waiting.params(now_ms=time_ms)


def _page(
    sql: sa.Connection, query: sa.Select[*tuple[Any, ...]], page_size: int, page_token: str
) -> Page:
    by = (inbox.c.sent_at_ms, inbox.c.message_id)
    rows, next_token = select_page(sql, query, by, paging.page_size(page_size), page_token)
    return _messages(sql, rows), next_token


def _messages(sql: sa.Connection, rows: Sequence[Row]) -> list[InboxMessage]:
    senders = players.profiles(sql, [row.sender_id for row in rows])
    by_id = {sender.player_id: sender for sender in senders}
    messages = [InboxMessage.FromString(row.message) for row in rows]
    for row, message in zip(rows, messages, strict=True):
        if row.sender_id:
            message.sender.CopyFrom(by_id[row.sender_id])
    return messages
