"""Signed-in devices, each known by the hash of its key."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from cardroom_accounts.domain.ids import RANDOM_ID_LENGTH, random_id
from cardroom_accounts.settings import LONGEST_TOKEN_SECONDS
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.schema import feed, players, session_era, sessions, token_clock
from cardroom_accounts.store.transactions import Change
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent, RevokedSession
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.sql.bulk import write_rows

MAX_DEVICES = 20

# What a device whose reply was lost needs, to tell whether its own call ended its session.
EndCause = Literal["signed_out", "signed_out_everywhere", "account_deleted"]

# Covers a token from a replica with another setting, or issued since the token clock was saved.
TOKENS_LINGER_MS = (LONGEST_TOKEN_SECONDS + 300) * 1000

_SUBJECT = "session:"

_WITH_PLAYER = sa.select(
    sessions.c.key_hash, sessions.c.session_id, sessions.c.end_cause, players
).select_from(sessions.outerjoin(players, players.c.player_id == sessions.c.player_id))
_BY_KEYS = _WITH_PLAYER.where(sessions.c.key_hash.in_(sa.bindparam("keys", expanding=True)))
_BY_ID = _WITH_PLAYER.where(sessions.c.session_id == sa.bindparam("session_id"))
_PREFIX = sa.select(session_era.c.id_prefix)
_TOKEN_TIME = sa.select(token_clock.c.time_ms)


@dataclass(frozen=True, slots=True)
class Device:
    session_id: str
    player: Player


class SignedOut(Refusal):
    def __init__(self, cause: EndCause) -> None:
        super().__init__(Reason.SESSION_REVOKED, "This device was signed out.", cause=cause)


def with_keys(sql: sa.Connection, key_hashes: Sequence[str]) -> dict[str, Device | SignedOut]:
    """Keys that were never used are left out."""
    rows = sql.execute(_BY_KEYS, {"keys": key_hashes}).all()
    return {key_hash: _device(*rest) for key_hash, *rest in rows}


def with_key(sql: sa.Connection, key_hash: str) -> Device | None:
    """None for a key that was never used. Raises `SignedOut` for one that was revoked."""
    device = with_keys(sql, [key_hash]).get(key_hash)
    if isinstance(device, SignedOut):
        raise device
    return device


def signed_in(sql: sa.Connection, caller: Caller) -> Player:
    """The caller, checked here too: a gateway hears of a revocation a moment after its commit."""
    row = sql.execute(_BY_ID, {"session_id": caller.session_id}).first()
    device = _device(*row[1:]) if row else None
    if isinstance(device, SignedOut):
        raise device
    if device is None or device.player.player_id != caller.player_id:
        raise Refusal(Reason.UNAUTHENTICATED, "This server has no such session.")
    return device.player


def _device(session_id: str, end_cause: EndCause | None, *player: Any) -> Device | SignedOut:
    return SignedOut(end_cause) if end_cause else Device(session_id, Player(*player))


def start(change: Change, player: Player, key_hash: str) -> Device:
    # Refusing instead would lock out a player who has lost that many phones.
    revoke(change, list(of_player(change.sql, player.player_id))[MAX_DEVICES - 1 :])
    return add(change, {key_hash: player})[key_hash]


def add(change: Change, players_by_key: Mapping[str, Player]) -> dict[str, Device]:
    prefix = id_prefix(change.sql)
    devices = {key: Device(prefix + random_id(), player) for key, player in players_by_key.items()}
    rows = [
        (device.session_id, key_hash, device.player.player_id, change.now_ms, None, None)
        for key_hash, device in devices.items()
    ]
    write_rows(change.sql, sessions, rows)
    return devices


def of_player(sql: sa.Connection, player_id: str) -> dict[str, int]:
    """When each live session began, by its id, newest first."""
    return of_players(sql, [player_id])


def of_players(sql: sa.Connection, player_ids: Collection[str]) -> dict[str, int]:
    rows = sql.execute(
        sa.select(sessions.c.session_id, sessions.c.created_at_ms)
        .where(sessions.c.player_id.in_(player_ids))
        .order_by(sessions.c.created_at_ms.desc())
    )
    return {row.session_id: row.created_at_ms for row in rows}


def revoke(change: Change, session_ids: Collection[str], cause: EndCause = "signed_out") -> None:
    if not session_ids:
        return
    until_ms = max(change.now_ms, token_time_ms(change.sql)) + TOKENS_LINGER_MS
    change.sql.execute(
        sessions.update()
        .where(sessions.c.session_id.in_(session_ids))
        .values(player_id=None, created_at_ms=None, tokens_expire_at_ms=until_ms, end_cause=cause)
    )
    for session_id in session_ids:
        revoked = RevokedSession(session_id=session_id, tokens_expire_at_ms=until_ms)
        change.facts[_SUBJECT + session_id] = AccountEvent(session_revoked=revoked)


def void_tokens(change: Change, player_id: str) -> None:
    """End the player's sessions, but move each key to a new one, for which no token exists."""
    theirs = sessions.c.player_id == player_id
    rows = change.sql.execute(sessions.select().where(theirs)).mappings().all()
    if rows:
        change.sql.execute(sessions.update().where(theirs).values(key_hash=None))
        revoke(change, [row["session_id"] for row in rows])
        prefix = id_prefix(change.sql)
        moved = [{**row, "session_id": prefix + random_id()} for row in rows]
        change.sql.execute(sessions.insert(), moved)


def id_prefix(sql: sa.Connection) -> str:
    prefix: str = sql.execute(_PREFIX).scalar_one()
    return prefix


def void_all_tokens(sql: sa.Connection) -> None:
    """Even those for sessions that this database never knew. Gateways learn of it as they start."""
    prefix = f"{secrets.token_hex(4)}-"
    sql.execute(session_era.update().values(id_prefix=prefix))
    start_at = sa.func.length(sessions.c.session_id) - (RANDOM_ID_LENGTH - 1)
    renamed = sa.literal(prefix).concat(sa.func.substr(sessions.c.session_id, start_at))
    sql.execute(sessions.update().where(sessions.c.end_cause.is_(None)).values(session_id=renamed))


def token_time_ms(sql: sa.Connection) -> int:
    """The saved time of the token clock, from which every gateway starts."""
    time_ms: int = sql.execute(_TOKEN_TIME).scalar_one()
    return time_ms


def lately_revoked(sql: sa.Connection) -> list[RevokedSession]:
    rows = sql.execute(
        sa.select(sessions.c.session_id, sessions.c.tokens_expire_at_ms).where(
            sessions.c.tokens_expire_at_ms > token_time_ms(sql)
        )
    )
    return [RevokedSession(**row) for row in rows.mappings()]


def forget_old(change: Change) -> None:
    """Once its last token has run out, nobody need hear that a session was revoked."""
    over = sessions.c.tokens_expire_at_ms < token_time_ms(change.sql)
    subjects = sa.select(sa.literal(_SUBJECT).concat(sessions.c.session_id)).where(over)
    change.sql.execute(feed.delete().where(feed.c.subject.in_(subjects)))
    change.sql.execute(sessions.delete().where(over, sessions.c.key_hash.is_(None)))
    change.sql.execute(sessions.update().where(over).values(tokens_expire_at_ms=None))
