"""Recovery codes that support issues. Staff have seen them, so each works once, for a day."""

import secrets
from dataclasses import dataclass

import sqlalchemy as sa

from cardroom_accounts.domain.credentials import CodeMaker, hash_recovery_code
from cardroom_accounts.store.schema import support_codes
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import DAY_MS

LASTS_MS = DAY_MS

_codes = support_codes.c


@dataclass(frozen=True, slots=True)
class SupportCode:
    code: str
    expires_at_ms: int


def issued(sql: sa.Connection, player_id: str, key: str, codes: CodeMaker) -> SupportCode | None:
    """The code that an earlier request with this idempotency key made."""
    query = support_codes.select().where(_codes.player_id == player_id)
    row = sql.execute(query.where(_codes.idempotency_key == key)).first()
    return SupportCode(codes.support_code(row.nonce), row.expires_at_ms) if row else None


def issue(change: Change, player_id: str, key: str, codes: CodeMaker) -> SupportCode:
    nonce = secrets.token_hex(16)
    made = SupportCode(codes.support_code(nonce), change.now_ms + LASTS_MS)
    change.sql.execute(support_codes.delete().where(_codes.player_id == player_id))
    change.sql.execute(
        support_codes.insert().values(
            player_id=player_id,
            idempotency_key=key,
            nonce=nonce,
            code_hash=hash_recovery_code(made.code),
            used=False,
            expires_at_ms=made.expires_at_ms,
        )
    )
    return made


def owner_id(sql: sa.Connection, code_hash: str) -> str | None:
    """Even of a code that has been used."""
    return sql.execute(sa.select(_codes.player_id).where(_codes.code_hash == code_hash)).scalar()


def redeem(change: Change, code_hash: str) -> None:
    is_live = ~_codes.used & (_codes.expires_at_ms > change.now_ms)
    use = support_codes.update().where(_codes.code_hash == code_hash, is_live).values(used=True)
    if not change.sql.execute(use).rowcount:
        problem = "This code has been used or has expired. Ask support for another."
        raise Refusal(Reason.CODE_EXPIRED, problem)


def forget_old(change: Change) -> None:
    """An expired code is kept for a week, so that whoever tries it is told why it fails."""
    change.sql.execute(
        support_codes.delete().where(_codes.expires_at_ms < change.now_ms - 7 * DAY_MS)
    )
