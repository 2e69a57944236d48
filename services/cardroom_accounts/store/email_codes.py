"""One-time codes, and the mail that waits to carry them.

Nothing here looks at who is registered, so neither a reply nor its timing can tell.
"""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, fields

import sqlalchemy as sa

from cardroom_accounts.credentials import CodeMaker
from cardroom_accounts.email_rules import DAY_MS, TRIES_A_CODE, check_allowance
from cardroom_accounts.ids import derived_id, random_id
from cardroom_accounts.schema import email_codes
from cardroom_accounts.store.transactions import Change, CountedRefusal
from cardroom_proto.refusals import Refusal

UNSENT_BOUND = 1_000

_codes = email_codes.c
_NOTHING_TO_SEND = {"send_to": None, "send_at_ms": None}


@dataclass(frozen=True, slots=True)
class Challenge:
    """What a code proves: that a player who is linking, or anyone restoring, reads an address."""

    address: str
    address_hash: str
    player_id: str  # empty for a restore


@dataclass(frozen=True, slots=True)
class UnsentCode:
    code_id: str
    player_id: str
    nonce: str
    language: str
    send_to: str
    created_at_ms: int
    expires_at_ms: int


def issue(
    change: Change, challenge: Challenge, idempotency_key: str, language: str, lifetime_ms: int
) -> int:
    """Queue a code in place of the challenge's last one, and return when it expires."""
    code_id = derived_id(challenge.address_hash, challenge.player_id, idempotency_key)
    issued = sa.select(_codes.expires_at_ms).where(_codes.code_id == code_id)
    if expires_at_ms := change.sql.execute(issued).scalar():
        return int(expires_at_ms)
    _check_limits(change, challenge)
    _spend(change, _answering(challenge))
    change.sql.execute(
        email_codes.insert().values(
            code_id=code_id,
            address_hash=challenge.address_hash,
            player_id=challenge.player_id,
            nonce=random_id(),
            tries_left=TRIES_A_CODE,
            created_at_ms=change.now_ms,
            expires_at_ms=change.now_ms + lifetime_ms,
            language=language,
            send_to=challenge.address,
            send_at_ms=change.now_ms,
        )
    )
    return change.now_ms + lifetime_ms


def _check_limits(change: Change, challenge: Challenge) -> None:
    scopes = [_answering(challenge)]
    if challenge.player_id:
        # Neither more guests nor more addresses buy more codes for linking.
        at_address = (_codes.address_hash == challenge.address_hash) & (_codes.player_id != "")
        scopes = [at_address, _codes.player_id == challenge.player_id]
    for scope in scopes:
        asked_at_ms = change.sql.scalars(sa.select(_codes.created_at_ms).where(scope)).all()
        check_allowance(asked_at_ms, change.now_ms)
    unsent = sa.select(sa.func.count()).where(_codes.send_at_ms.is_not(None))
    if change.sql.execute(unsent).scalar_one() >= UNSENT_BOUND:
        raise Refusal("OVERLOADED", "Too much mail is waiting to go.", retry_after_ms=30_000)


def redeem(change: Change, challenge: Challenge, guess: str, maker: CodeMaker) -> None:
    """Use up the challenge's code, or refuse."""
    live = change.sql.execute(
        sa.select(_codes.code_id, _codes.nonce, _codes.tries_left).where(
            _answering(challenge), _codes.tries_left > 0, _codes.expires_at_ms > change.now_ms
        )
    ).first()
    if live is None:
        raise Refusal("CODE_EXPIRED", "No code is waiting for this address; ask for a new one.")
    this_code = _codes.code_id == live.code_id
    if not hmac.compare_digest(guess, maker.email_code(live.nonce)):
        tries_left = live.tries_left - 1
        change.sql.execute(email_codes.update().where(this_code).values(tries_left=tries_left))
        raise CountedRefusal("WRONG_CODE", "That is not the code.", tries_left=tries_left)
    _spend(change, this_code)


def cancel_links(change: Change, player_id: str) -> None:
    _spend(change, _codes.player_id == player_id)


def _answering(challenge: Challenge) -> sa.ColumnElement[bool]:
    return (_codes.address_hash == challenge.address_hash) & (
        _codes.player_id == challenge.player_id
    )


def _spend(change: Change, which: sa.ColumnElement[bool]) -> None:
    change.sql.execute(email_codes.update().where(which).values(tries_left=0, **_NOTHING_TO_SEND))


def any_due(sql: sa.Connection, now_ms: int) -> bool:
    return bool(sql.scalar(sa.select(sa.exists().where(_codes.send_at_ms <= now_ms))))


def claim_due(change: Change, most: int, claim_ms: int) -> list[UnsentCode]:
    """The mail that has waited longest, which other replicas then leave alone for a while."""
    rows = change.sql.execute(
        sa.select(*(_codes[field.name] for field in fields(UnsentCode)))
        .where(_codes.send_at_ms <= change.now_ms)
        .order_by(_codes.send_at_ms)
        .limit(most)
    )
    due = [UnsentCode(**row) for row in rows.mappings()]
    record_attempts(change, {code.code_id: change.now_ms + claim_ms for code in due})
    return due


def record_attempts(change: Change, next_at_ms: Mapping[str, int | None]) -> None:
    """When to try each code's mail next. None means never, and forgets the address."""
    for code_id, at_ms in next_at_ms.items():
        change.sql.execute(
            email_codes.update()
            .where(_codes.code_id == code_id, _codes.send_to.is_not(None))
            .values(_NOTHING_TO_SEND if at_ms is None else {"send_at_ms": at_ms})
        )


def forget_old(change: Change) -> None:
    change.sql.execute(email_codes.delete().where(_codes.created_at_ms < change.now_ms - DAY_MS))
