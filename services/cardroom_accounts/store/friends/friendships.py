"""Who is friends with whom. A friendship is two rows, one for each player."""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_accounts.store import players
from cardroom_accounts.store.schema import friendships
from cardroom_accounts.store.schema import players as player_rows
from cardroom_accounts.store.transactions import Change
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.v1.friends_pb2 import FriendsChanged
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_runtime.sql.bulk import delete_rows, write_rows

_CHANGED = ServerFrame(friends_changed=FriendsChanged())

_own, _friend = friendships.c.player_id, friendships.c.friend_id
_VISIBLE = (
    sa.select(_friend, friendships.c.since_ms)
    .join(player_rows, player_rows.c.player_id == _friend)
    .where(_own == sa.bindparam("id"), players.IS_NOT_BANNED)
    .order_by(friendships.c.since_ms.desc(), _friend)
)
# One row a player rather than one a friend, which leaves the work to the database's own code.
_JOINED_IDS = (
    sa.select(_own, sa.func.aggregate_strings(_friend, " "))
    .where(_own.in_(sa.bindparam("ids", expanding=True)))
    .group_by(_own)
)


def visible(sql: sa.Connection, player_id: str, now_ms: int) -> dict[str, int]:
    """Since when each has been a friend, latest first. Banned players are left out."""
    return dict(sql.execute(_VISIBLE, {"id": player_id, "now_ms": now_ms}).all())


def visible_ids(sql: sa.Connection, player_id: str, now_ms: int) -> list[str]:
    return list(visible(sql, player_id, now_ms))


def ids_by_player(sql: sa.Connection, player_ids: Collection[str]) -> dict[str, list[str]]:
    """Banned friends included. Players who have no friends are left out."""
    rows = sql.execute(_JOINED_IDS, {"ids": list(player_ids)}).all()
    return {player_id: joined.split(" ") for player_id, joined in rows}


def add_all(change: Change, pairs: Collection[tuple[str, str]]) -> None:
    """None of the pairs may be friends already."""
    rows = [(a, b, change.now_ms) for pair in pairs for a, b in (pair, pair[::-1])]
    write_rows(change.sql, friendships, rows)
    publish(change, {player_id for pair in pairs for player_id in pair})


def remove(change: Change, player_id: str, other_id: str) -> bool:
    """Whether they were friends."""
    pair = (player_id, other_id)
    removed = change.sql.execute(friendships.delete().where(_own.in_(pair), _friend.in_(pair)))
    if removed.rowcount:
        publish(change, pair)
    return bool(removed.rowcount)


def erase(change: Change, player_ids: Collection[str]) -> None:
    found = ids_by_player(change.sql, player_ids)
    for player_id, friend_ids in found.items():  # by the primary key, which is the only index
        change.sql.execute(friendships.delete().where(_own.in_(friend_ids), _friend == player_id))
    delete_rows(change.sql, _own, list(found))
    publish(change, set(found).union(*found.values()))


def publish(change: Change, player_ids: Collection[str]) -> None:
    """For a change that alters who may see whose presence, which gateways must not miss."""
    for player_id in player_ids:
        change.facts[f"friends:{player_id}"] = AccountEvent(friend_ids_changed=player_id)
    tell(change, player_ids)


def tell(change: Change, player_ids: Collection[str]) -> None:
    """Has these players' clients read their lists again."""
    change.news.append((list(player_ids), _CHANGED))
