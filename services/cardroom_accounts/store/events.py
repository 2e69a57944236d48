"""What accounts tells the operator's event log.

A later change replaces a player's other entries in the feed, but never these, so the log misses
nothing however late it reads them. That is why they hold ids alone, and nothing to be erased.
"""

import sqlalchemy as sa

from cardroom_accounts.domain.bans import Ban
from cardroom_accounts.domain.ids import random_id
from cardroom_accounts.store.schema import feed, inbox, reports
from cardroom_accounts.store.transactions import Change
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.operator.v1.events_pb2 import (
    BanChange,
    Event,
    MessageSent,
    PlayerChange,
    ReportFiled,
)
from cardroom_proto.v1.inbox_pb2 import InboxMessage
from cardroom_room.events import new_event
from cardroom_room.players.ids import ORDINARY_REALM, realm_of
from cardroom_room.players.news import EVERYONE

_REPORT = "report:"
_INBOX = "inbox:"


def player_created(change: Change, player_id: str) -> None:
    _add(change, player_id, Event(player_created=PlayerChange(player_id=player_id)))


def player_deleted(change: Change, player_id: str) -> None:
    _add(change, player_id, Event(player_deleted=PlayerChange(player_id=player_id)))


def ban_changed(change: Change, player_id: str, old: Ban, new: Ban, *, boards_only: bool) -> None:
    old, new = old.at(change.now_ms), new.at(change.now_ms)
    if new != old:
        ends_at_ms = (new if new.reason else old).ends_at_ms
        ban = BanChange(player_id=player_id, boards_only=boards_only, ends_at_ms=ends_at_ms)
        event = Event(player_banned=ban) if new.reason else Event(player_unbanned=ban)
        _add(change, player_id, event)


def report_filed(change: Change, filed: ReportFiled) -> None:
    _add(change, filed.player_id, Event(report_filed=filed), _REPORT + filed.report_id)


def inbox_message_sent(
    change: Change, player_id: str, sender_id: str, message: InboxMessage
) -> None:
    kind = message.WhichOneof("kind") or ""
    sent = MessageSent(
        player_id="" if player_id == EVERYONE else player_id,
        message_id=message.id,
        kind=kind,
        sender_id=sender_id,
        ids={
            field.name: value
            for field, value in getattr(message, kind).ListFields()
            if field.name.endswith("_id") and isinstance(value, str)
        },
        expires_at_ms=message.expires_at_ms,
    )
    _add(change, player_id, Event(inbox_message_sent=sent), f"{_INBOX}{message.id}{player_id}")


def forget_messages(change: Change, which: sa.ColumnElement[bool]) -> None:
    """Call it before their rows are deleted, or the feed would say for good who wrote to whom."""
    subject = sa.literal(_INBOX).concat(inbox.c.message_id).concat(inbox.c.player_id)
    change.sql.execute(feed.delete().where(feed.c.subject.in_(sa.select(subject).where(which))))


def forget_reports(change: Change, which: sa.ColumnElement[bool]) -> None:
    """Call it before the reports are deleted, so that the feed keeps no trace of them."""
    subjects = sa.select(sa.literal(_REPORT).concat(reports.c.report_id)).where(which)
    change.sql.execute(feed.delete().where(feed.c.subject.in_(subjects)))


def _add(change: Change, player_id: str, data: Event, subject: str = "") -> None:
    if realm_of(player_id) == ORDINARY_REALM:
        event = new_event(change.now_ms, random_id())
        event.MergeFrom(data)
        change.facts[subject or event.id] = AccountEvent(event=event)
