"""Signed-in devices, each known by the hash of its key."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from cardroom_accounts.ids import random_id
from cardroom_accounts.schema import players, sessions
from cardroom_accounts.settings import LONGEST_TOKEN_SECONDS
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.transactions import Change
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent, RevokedSession
from cardroom_proto.refusals import Refusal
from cardroom_runtime.callers import Caller

MAX_DEVICES = 20

# What a device whose reply was lost needs, to tell whether its own call ended its session.
EndCause = Literal["signed_out", "signed_out_everywhere", "account_deleted"]

# Covers a token from a replica with another setting, or with a clock that runs ahead.
TOKENS_LINGER_MS = (LONGEST_TOKEN_SECONDS + 300) * 1000

_WITH_PLAYER = sa.select(sessions.c.session_id, sessions.c.end_cause, players).select_from(
    sessions.outerjoin(players, players.c.player_id == sessions.c.player_id)
)
_BY_KEY = _WITH_PLAYER.where(sessions.c.key_hash == sa.bindparam("key_hash"))
_BY_ID = _WITH_PLAYER.where(sessions.c.session_id == sa.bindparam("session_id"))


@dataclass(frozen=True, slots=True)
class Device:
    session_id: str
    player: Player


class SignedOut(Refusal):
    def __init__(self, cause: EndCause) -> None:
        super().__init__("SESSION_REVOKED", "This device was signed out.", cause=cause)


def with_key(sql: sa.Connection, key_hash: str) -> Device | None:
    """None for a key that was never used. Raises `SignedOut` for one that was revoked."""
    return _device(sql.execute(_BY_KEY, {"key_hash": key_hash}).first())


def signed_in(sql: sa.Connection, caller: Caller) -> Player:
    """The caller, checked here too: a gateway hears of a revocation a moment after its commit."""
    device = _device(sql.execute(_BY_ID, {"session_id": caller.session_id}).first())
    if device is None or device.player.player_id != caller.player_id:
        raise Refusal("UNAUTHENTICATED", "This server has no such session.")
    return device.player


def _device(row: sa.Row[*tuple[object, ...]] | None) -> Device | None:
    if row is None:
        return None
    columns = row._asdict()
    if cause := columns.pop("end_cause"):
        raise SignedOut(cause)
    return Device(columns.pop("session_id"), Player(**columns))


def start(change: Change, player: Player, key_hash: str) -> Device:
    # Refusing instead would lock out a player who has lost that many phones.
    revoke(change, list(of_player(change.sql, player.player_id))[MAX_DEVICES - 1 :])
    device = Device(random_id(), player)
    change.sql.execute(
        sessions.insert().values(
            session_id=device.session_id,
            key_hash=key_hash,
            player_id=player.player_id,
            created_at_ms=change.now_ms,
        )
    )
    return device


def of_player(sql: sa.Connection, player_id: str) -> dict[str, int]:
    """When each live session began, by its id, newest first."""
    rows = sql.execute(
        sa.select(sessions.c.session_id, sessions.c.created_at_ms)
        .where(sessions.c.player_id == player_id)
        .order_by(sessions.c.created_at_ms.desc())
    )
    return {row.session_id: row.created_at_ms for row in rows}


def revoke(change: Change, session_ids: Collection[str], cause: EndCause = "signed_out") -> None:
    until_ms = change.now_ms + TOKENS_LINGER_MS
    for session_id in session_ids:
        change.sql.execute(
            sessions.update()
            .where(sessions.c.session_id == session_id)
            .values(
                player_id=None, created_at_ms=None, tokens_expire_at_ms=until_ms, end_cause=cause
            )
        )
        revoked = RevokedSession(session_id=session_id, tokens_expire_at_ms=until_ms)
        change.facts[f"session:{session_id}"] = AccountEvent(session_revoked=revoked)


def lately_revoked(sql: sa.Connection, now_ms: int) -> list[RevokedSession]:
    rows = sql.execute(
        sa.select(sessions.c.session_id, sessions.c.tokens_expire_at_ms).where(
            sessions.c.tokens_expire_at_ms > now_ms
        )
    )
    return [RevokedSession(**row) for row in rows.mappings()]
