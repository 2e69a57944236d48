"""Friend requests, at most one from each player to each other."""

from collections.abc import Collection
from dataclasses import astuple

import sqlalchemy as sa

from cardroom_accounts.domain.friends import REQUEST_LASTS_MS, Request
from cardroom_accounts.store import players
from cardroom_accounts.store.schema import friend_requests
from cardroom_accounts.store.schema import players as player_rows
from cardroom_accounts.store.transactions import Change
from cardroom_runtime.clock import DAY_MS
from cardroom_runtime.sql.bulk import write_rows

_column = friend_requests.c
_sender, _recipient = _column.sender_id, _column.recipient_id
_UNEXPIRED = (
    friend_requests.select()
    .where(_column.sent_at_ms > sa.bindparam("now_ms", type_=sa.BigInteger) - REQUEST_LASTS_MS)
    .order_by(_column.sent_at_ms.desc(), _sender, _recipient)
)
_BETWEEN = _UNEXPIRED.where(_sender == sa.bindparam("id"), _recipient == sa.bindparam("to"))
_STANDING = _UNEXPIRED.where(~_column.cancelled, players.IS_NOT_BANNED)
_SENT = _STANDING.join(player_rows, player_rows.c.player_id == _recipient).where(
    _sender == sa.bindparam("id")
)
_RECEIVED = _STANDING.join(player_rows, player_rows.c.player_id == _sender).where(
    _recipient == sa.bindparam("id"), ~_column.declined, ~_column.stopped
)


def find(change: Change, sender_id: str, recipient_id: str) -> Request | None:
    """Even one that was cancelled, unless it has expired."""
    values = {"id": sender_id, "to": recipient_id, "now_ms": change.now_ms}
    row = change.sql.execute(_BETWEEN, values).first()
    return Request(*row) if row else None


def standing(change: Change, sender_id: str, recipient_id: str) -> Request | None:
    request = find(change, sender_id, recipient_id)
    return request if request and not request.cancelled else None


def sent_by(sql: sa.Connection, player_id: str, now_ms: int) -> list[Request]:
    """Those that their sender takes to be waiting, latest first."""
    return [Request(*row) for row in sql.execute(_SENT, {"id": player_id, "now_ms": now_ms})]


def received_by(sql: sa.Connection, player_id: str, now_ms: int) -> list[Request]:
    """Those that their recipient is shown, latest first."""
    return [Request(*row) for row in sql.execute(_RECEIVED, {"id": player_id, "now_ms": now_ms})]


def times_in_last_day(change: Change, sender_id: str) -> list[int]:
    query = sa.select(_column.sent_at_ms).where(
        _sender == sender_id, _column.sent_at_ms > change.now_ms - DAY_MS
    )
    return sorted(change.sql.scalars(query), reverse=True)


def save(change: Change, request: Request) -> None:
    changing = ("sent_at_ms", "cancelled", "declined", "stopped")
    write_rows(change.sql, friend_requests, [astuple(request)], changing)


def remove_between(change: Change, player_id: str, other_id: str) -> None:
    pair = (player_id, other_id)
    change.sql.execute(friend_requests.delete().where(_sender.in_(pair), _recipient.in_(pair)))


def erase(change: Change, player_ids: Collection[str]) -> set[str]:
    """Returns the players at both ends."""
    either = _sender.in_(player_ids) | _recipient.in_(player_ids)
    erased = friend_requests.delete().where(either).returning(_sender, _recipient)
    return {player_id for pair in change.sql.execute(erased) for player_id in pair}


def forget_old(change: Change) -> None:
    expired = _column.sent_at_ms <= change.now_ms - REQUEST_LASTS_MS
    change.sql.execute(friend_requests.delete().where(expired))
