"""A restore must not show a player again to somebody whom they have since shut out."""

from collections.abc import Set
from dataclasses import dataclass, field

import sqlalchemy as sa

from cardroom_accounts.store import schema
from cardroom_accounts.store.friends import friendships, preferences, relations
from cardroom_accounts.store.friends.preferences import Preferences
from cardroom_accounts.store.transactions import Change
from cardroom_runtime.sql.bulk import write_rows

Pair = tuple[str, str]


@dataclass(slots=True)
class FriendsSnapshot:
    blocked_at_ms: dict[Pair, int]
    pairs: set[Pair] = field(default_factory=set)  # each friendship once
    preferences: set[Preferences] = field(default_factory=set)


def read_friends(sql: sa.Connection) -> FriendsSnapshot:
    """Of a database that may be from a release which had no friends."""
    blocks = sql.execute(schema.blocks.select())
    found = FriendsSnapshot({(maker, blocked): at_ms for maker, blocked, at_ms in blocks})
    if sa.inspect(sql).has_table(schema.friendships.name):
        own, friend = schema.friendships.c.player_id, schema.friendships.c.friend_id
        found.pairs = {(a, b) for a, b in sql.execute(sa.select(own, friend).where(own < friend))}
        rows = sql.execute(schema.friend_preferences.select())
        found.preferences = {Preferences(*row) for row in rows}
    return found


def carry_friends(
    change: Change, restored: FriendsSnapshot, later: FriendsSnapshot, living_ids: Set[str]
) -> None:
    """New blocks, ended friendships, settings and codes, of the players whom both copies have."""
    for pair, at_ms in later.blocked_at_ms.items():
        if pair not in restored.blocked_at_ms and set(pair) <= living_ids:
            write_rows(change.sql, schema.blocks, [(*pair, at_ms)])
            relations.block(change, *pair)
    for pair in restored.pairs - later.pairs:
        if set(pair) <= living_ids:
            relations.remove(change, *pair)
    for own in later.preferences - restored.preferences:
        if own.player_id in living_ids:
            preferences.save(change, own)
            friendships.publish(change, [own.player_id])
