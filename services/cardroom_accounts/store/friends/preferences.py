"""Each player's friend code and settings. A player has a row once they have either."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import sqlalchemy as sa

from cardroom_accounts.store.schema import friend_preferences
from cardroom_accounts.store.transactions import Change
from cardroom_proto.v1.friends_pb2 import FriendSettings
from cardroom_runtime.sql.bulk import delete_rows, select_rows, write_rows

_column = friend_preferences.c


@dataclass(frozen=True, slots=True)
class Preferences:
    """Its fields are in the order of the table's columns."""

    player_id: str
    code: str | None = None
    requests_off: bool = False
    appear_offline: bool = False

    @property
    def settings(self) -> FriendSettings:
        return FriendSettings(requests_off=self.requests_off, appear_offline=self.appear_offline)


def of_player(sql: sa.Connection, player_id: str) -> Preferences:
    row = sql.execute(friend_preferences.select().where(_column.player_id == player_id)).first()
    return Preferences(*row) if row else Preferences(player_id)


def appearing_offline(sql: sa.Connection, player_ids: Sequence[str]) -> set[str]:
    rows = select_rows(sql, _column.player_id, player_ids)
    return {player_id for player_id, *_, appear_offline in rows if appear_offline}


def owner_of(sql: sa.Connection, code: str) -> str:
    """Empty if nobody has the code."""
    return sql.scalar(sa.select(_column.player_id).where(_column.code == code)) or ""


def save(change: Change, preferences: Preferences) -> None:
    changing = ("code", "requests_off", "appear_offline")
    write_rows(change.sql, friend_preferences, [astuple(preferences)], changing)


def erase(change: Change, player_ids: Sequence[str]) -> None:
    delete_rows(change.sql, _column.player_id, player_ids)
