"""One-time codes.

Nothing here looks at who is registered, and no reply depends on how many codes others have had
sent to an address, which would tell of a recent link or restore.
"""

import hmac
import math
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from cardroom_accounts.domain.credentials import CodeMaker
from cardroom_accounts.domain.email_rules import (
    HOUR_MS,
    RESERVED_CODES,
    TRIES_A_CODE,
    TRIES_FROM_ELSEWHERE,
    CodePolicy,
    allowance_wait_ms,
    may_mail,
)
from cardroom_accounts.domain.ids import derived_id, random_id
from cardroom_accounts.store import outbox
from cardroom_accounts.store.outbox import Unsent
from cardroom_accounts.store.schema import email_codes
from cardroom_accounts.store.transactions import Change, CountedRefusal
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import DAY_MS

_codes = email_codes.c


@dataclass(frozen=True, slots=True)
class Challenge:
    """What a code proves: that a player who is linking, or anyone restoring, reads an address."""

    address: str
    address_hash: str
    player_id: str  # empty for a restore
    source_hash: str  # where the call came from


def issue(
    change: Change, challenge: Challenge, idempotency_key: str, language: str, policy: CodePolicy
) -> int:
    """Queue a code in place of the asker's last one, and return when it expires.

    Past the address's allowance it is a decoy: it is not mailed, and every guess at it is wrong.
    """
    code_id = derived_id(challenge.address_hash, challenge.player_id, idempotency_key)
    issued = sa.select(_codes.expires_at_ms).where(_codes.code_id == code_id)
    if expires_at_ms := change.sql.execute(issued).scalar():
        return int(expires_at_ms)
    linking = bool(challenge.player_id)
    if linking and (wait_ms := _wait_ms(change, _codes.player_id == challenge.player_id)):
        raise Refusal(Reason.OVERLOADED, "Too many codes were asked for.", retry_after_ms=wait_ms)
    kind: outbox.Kind = "link" if linking else "restore"
    # An address's link codes count together, so that more guests don't buy more of them.
    same_kind = _codes.player_id != "" if linking else _codes.player_id == ""
    from_here = _codes.source_hash == challenge.source_hash
    # The second half of what the room shares is kept for sources that have had little of it.
    shares = 2 if _room_wait_ms(change, same_kind & from_here, RESERVED_CODES) else 1
    if outbox.count_alike(change.sql, kind) >= outbox.UNSENT_BOUND // shares:
        raise Refusal(Reason.OVERLOADED, "Too much mail is waiting to go.", retry_after_ms=30_000)
    if wait_ms := _room_wait_ms(change, same_kind, math.ceil(policy.room_codes_an_hour / shares)):
        problem = "The room has sent too many codes; try again later."
        raise Refusal(Reason.OVERLOADED, problem, retry_after_ms=wait_ms)
    sent = sa.select(_codes.source_hash, _codes.created_at_ms).where(
        _codes.address_hash == challenge.address_hash, _codes.mailed == sa.true(), same_kind
    )
    mailed = may_mail(change.sql.execute(sent).tuples().all(), challenge.source_hash, change.now_ms)
    _spend(change, _answering(challenge) & _is_own(challenge))
    message = Unsent(
        letter_id=code_id,
        kind=kind,
        send_to=challenge.address,
        created_at_ms=change.now_ms,
        expires_at_ms=change.now_ms + policy.lifetime_ms,
        nonce=random_id(),
        language=language,
    )
    change.sql.execute(
        email_codes.insert().values(
            code_id=code_id,
            address_hash=challenge.address_hash,
            player_id=challenge.player_id,
            nonce=message.nonce,
            source_hash=challenge.source_hash,
            tries_left=TRIES_A_CODE,
            tries_left_elsewhere=TRIES_FROM_ELSEWHERE,
            created_at_ms=message.created_at_ms,
            expires_at_ms=message.expires_at_ms,
            mailed=mailed,
        )
    )
    if mailed:
        outbox.add(change, message)
    return message.expires_at_ms


def _room_wait_ms(change: Change, counted: sa.ColumnElement[bool], codes: int) -> int:
    """Until fewer than `codes` are under an hour old. This bounds the rows and the mail."""
    oldest_ms = change.sql.scalar(
        sa.select(_codes.created_at_ms)
        .where(counted, _codes.created_at_ms > change.now_ms - HOUR_MS)
        .order_by(_codes.created_at_ms.desc())
        .offset(codes - 1)
        .limit(1)
    )
    return 0 if oldest_ms is None else int(oldest_ms) + HOUR_MS - change.now_ms


def _wait_ms(change: Change, counted: sa.ColumnElement[bool]) -> int:
    asked_at_ms = change.sql.scalars(sa.select(_codes.created_at_ms).where(counted)).all()
    return allowance_wait_ms(asked_at_ms, change.now_ms)


def redeem(change: Change, challenge: Challenge, guess: str, maker: CodeMaker) -> None:
    """Use up the challenge's codes, or refuse. Any that came in the mail will do."""
    is_own = _is_own(challenge)
    tries_left = sa.case((is_own, _codes.tries_left), else_=_codes.tries_left_elsewhere)
    waiting = _answering(challenge) & (_codes.expires_at_ms > change.now_ms)
    guessable = waiting & (_codes.tries_left > 0) & (tries_left > 0)
    live = change.sql.execute(
        sa.select(_codes.nonce, _codes.mailed, tries_left.label("tries")).where(guessable)
    ).all()
    if not live:
        raise Refusal(
            Reason.CODE_EXPIRED, "No code is waiting for this address; ask for a new one."
        )
    if any(hmac.compare_digest(guess, maker.email_code(c.nonce)) and c.mailed for c in live):
        _spend(change, waiting)
        return
    _spend(change, guessable & is_own & (_codes.tries_left == 1))
    for whose, tries in ((is_own, _codes.tries_left), (~is_own, _codes.tries_left_elsewhere)):
        change.sql.execute(email_codes.update().where(guessable, whose).values({tries: tries - 1}))
    most_left = max(code.tries for code in live) - 1
    raise CountedRefusal(Reason.WRONG_CODE, "That is not the code.", tries_left=most_left)


def cancel_links(change: Change, player_ids: Collection[str]) -> None:
    _spend(change, _codes.player_id.in_(player_ids))


def _answering(challenge: Challenge) -> sa.ColumnElement[bool]:
    return (_codes.address_hash == challenge.address_hash) & (
        _codes.player_id == challenge.player_id
    )


def _is_own(challenge: Challenge) -> sa.ColumnElement[bool]:
    """A link code is its player's, wherever they are. A restore code is its source's."""
    return sa.true() if challenge.player_id else _codes.source_hash == challenge.source_hash


def _spend(change: Change, which: sa.ColumnElement[bool]) -> None:
    spend = email_codes.update().where(which, _codes.tries_left > 0).values(tries_left=0)
    outbox.remove(change, change.sql.scalars(spend.returning(_codes.code_id)).all())


def forget_old(change: Change) -> None:
    change.sql.execute(email_codes.delete().where(_codes.created_at_ms < change.now_ms - DAY_MS))
