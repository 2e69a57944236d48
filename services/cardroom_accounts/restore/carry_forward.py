"""What a restore must not undo: bans, sign-outs, withdrawn ways in, blocks and deletions."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import sqlalchemy as sa

from cardroom_accounts.restore.friends import FriendsSnapshot, carry_friends, read_friends
from cardroom_accounts.store import accounts, listings, players, schema
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.sign_in.sessions import EndCause
from cardroom_accounts.store.transactions import Change
from cardroom_runtime.feeds.feed import append, feed_head
from cardroom_runtime.sql.database import insert

_IDS_A_STATEMENT = 1_000


class Code(NamedTuple):
    code_hash: str
    created_at_ms: int
    confirmed: bool


class Link(NamedTuple):
    issuer: str
    subject: str
    provider: str
    linked_at_ms: int


Links = dict[str, set[Link]]
"""Each player's identities."""

Codes = dict[str, set[Code]]
"""Each player's recovery codes."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    last_number: int
    players: dict[str, Player]
    ended_keys: dict[str, EndCause]
    codes: Codes
    links: Links
    barred: dict[str, str]  # the deleted player whose ban bars each identity, by its digest
    friends: FriendsSnapshot


@dataclass(slots=True)
class Carried:
    """Players' ids, but for the count of devices."""

    is_whole: bool  # the snapshot was no older than the backup
    deleted: list[str] = field(default_factory=list)
    banned_or_silenced: list[str] = field(default_factory=list)
    lifted: list[str] = field(default_factory=list)
    changed_ways_in: list[str] = field(default_factory=list)
    signed_out_count: int = 0


def read_snapshot(sql: sa.Connection) -> Snapshot:
    """Of a database that may be an earlier release's, or a later one's."""
    rows = sql.exec_driver_sql("SELECT * FROM players").mappings()
    known = schema.players.c.keys()
    found = (Player(**{name: row[name] for name in known if name in row}) for row in rows)
    by_id = {player.player_id: player for player in found}
    ours = schema.sessions.c
    ended = sa.select(ours.key_hash, ours.end_cause).where(
        ours.key_hash.is_not(None), ours.end_cause.is_not(None)
    )
    ended_keys = {row.key_hash: row.end_cause for row in sql.execute(ended)}
    codes: Codes = defaultdict(set)
    for code in sql.exec_driver_sql("SELECT * FROM recovery_codes").mappings():
        confirmed = bool(code.get("confirmed", True))
        codes[code["player_id"]].add(Code(code["code_hash"], code["created_at_ms"], confirmed))
    links: Links = defaultdict(set)
    barred: dict[str, str] = {}
    if sa.inspect(sql).has_table(schema.identities.name):
        barred = {
            row.digest: row.player_id for row in sql.execute(schema.barred_identities.select())
        }
        for link in sql.execute(schema.identities.select()):
            links[link.player_id].add(
                Link(link.issuer, link.subject, link.provider, link.linked_at_ms)
            )
    return Snapshot(feed_head(sql), by_id, ended_keys, codes, links, barred, read_friends(sql))


def carry_forward(sql: sa.Connection, later: Snapshot, now_ms: int) -> Carried | None:
    """Into a restored database. None if the snapshot has none of its players: it is another room's.

    From a snapshot that is older than the backup, only what shuts somebody out is taken.
    """
    restored, change = read_snapshot(sql), Change(sql, now_ms)
    shared = sorted(restored.players.keys() & later.players.keys())
    if restored.players and not shared:
        return None
    carried = Carried(is_whole=later.last_number >= restored.last_number)
    for player_id in shared:
        _carry_penalties(change, restored.players[player_id], later.players[player_id], carried)
    living = [id_ for id_ in shared if not restored.players[id_].deleted]
    carried.deleted = [id_ for id_ in living if later.players[id_].deleted]
    for ids in _batches(carried.deleted):
        accounts.erase(change, players.with_ids(sql, ids))
    _carry_barred(sql, later, restored)
    _carry_sign_outs(change, later, carried)
    if carried.is_whole:
        carried.changed_ways_in = [
            id_
            for id_ in living
            if not later.players[id_].deleted and _ways_in(later, id_) != _ways_in(restored, id_)
        ]
        _carry_ways_in(sql, later, carried.changed_ways_in)
        carry_friends(change, restored.friends, later.friends, set(living) - set(carried.deleted))
    append(sql, list(change.facts.items()))
    return carried


def _carry_penalties(change: Change, was: Player, later: Player, carried: Carried) -> None:
    room, boards, silenced_until_ms = later.room_ban, later.boards_ban, later.silenced_until_ms
    if not carried.is_whole:
        room = max(was.room_ban, room, key=lambda ban: ban.until_ms)
        boards = max(was.boards_ban, boards, key=lambda ban: ban.until_ms)
        silenced_until_ms = max(was.silenced_until_ms, silenced_until_ms)
    now = replace(was.with_bans(room, boards), silenced_until_ms=silenced_until_ms)
    if now != was:
        listings.publish(change, players.save(change, was, now))
        is_in_force = max(room.until_ms, boards.until_ms, silenced_until_ms) > change.now_ms
        (carried.banned_or_silenced if is_in_force else carried.lifted).append(was.player_id)


def _carry_barred(sql: sa.Connection, later: Snapshot, restored: Snapshot) -> None:
    """Erasing a banned player bars only the identities that they had in the backup."""
    for digest, player_id in later.barred.items():
        if player_id in restored.players:
            row = insert(sql, schema.barred_identities).values(digest=digest, player_id=player_id)
            sql.execute(row.on_conflict_do_nothing())


def _carry_sign_outs(change: Change, later: Snapshot, carried: Carried) -> None:
    ours = schema.sessions.c
    live = sa.select(ours.key_hash, ours.session_id).where(ours.end_cause.is_(None))
    for key_hash, session_id in change.sql.execute(live).all():
        if cause := later.ended_keys.get(key_hash):
            sessions.revoke(change, [session_id], cause)
            carried.signed_out_count += 1


def _ways_in(snapshot: Snapshot, player_id: str) -> tuple[str | None, set[Code], set[Link]]:
    codes, links = snapshot.codes.get(player_id, set()), snapshot.links.get(player_id, set())
    return snapshot.players[player_id].email, codes, links


def _carry_ways_in(sql: sa.Connection, later: Snapshot, player_ids: list[str]) -> None:
    """New ones too, or a player who replaced a stolen one would be left with none."""
    codes, links, table = schema.recovery_codes, schema.identities, schema.players
    for ids in _batches(player_ids):  # first, since an address may have moved between two of them
        sql.execute(table.update().where(table.c.player_id.in_(ids)).values(email=None))
        sql.execute(codes.delete().where(codes.c.player_id.in_(ids)))
        sql.execute(links.delete().where(links.c.player_id.in_(ids)))
    for player_id in player_ids:
        email, own_codes, own_links = _ways_in(later, player_id)
        if email and not players.with_email(sql, email):
            sql.execute(table.update().where(table.c.player_id == player_id).values(email=email))
        for code in own_codes:
            sql.execute(codes.insert().values(player_id=player_id, **code._asdict()))
        for link in own_links:
            row = insert(sql, links).values(player_id=player_id, **link._asdict())
            sql.execute(row.on_conflict_do_nothing())


def _batches(ids: list[str]) -> list[list[str]]:
    return [ids[at : at + _IDS_A_STATEMENT] for at in range(0, len(ids), _IDS_A_STATEMENT)]
