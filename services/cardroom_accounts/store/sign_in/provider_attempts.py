"""The attempts that a provider has answered, so that each is used once."""

import sqlalchemy as sa

from cardroom_accounts.domain.attempts import Attempt, attempt_expired
from cardroom_accounts.store.schema import provider_attempts
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.transactions import Change

# Longer than any call that read its attempt just in time can take to use it.
_KEPT_AFTER_EXPIRY_MS = 60_000

_rows = provider_attempts.c


def subject_of(sql: sa.Connection, attempt: Attempt, answer_hash: str) -> str | None:
    """Whom this same answer was found to name. A provider exchanges a code only once."""
    row = sql.execute(provider_attempts.select().where(_is(attempt))).first()
    if row and row.answer_hash != answer_hash:
        raise attempt_expired()
    return row.subject if row else None


def record(change: Change, attempt: Attempt, answer_hash: str, subject: str) -> None:
    row = provider_attempts.insert().values(
        attempt_id=attempt.attempt_id,
        answer_hash=answer_hash,
        subject=subject,
        used_by="",
        expires_at_ms=attempt.expires_at_ms,
    )
    if subject_of(change.sql, attempt, answer_hash) is None:
        change.sql.execute(row)


def use(change: Change, attempt: Attempt, user: str) -> bool:
    """False if this user, a device key's hash or a session, has used it already."""
    used_by = change.sql.scalar(sa.select(_rows.used_by).where(_is(attempt)))
    if used_by not in ("", user):
        raise attempt_expired()
    change.sql.execute(provider_attempts.update().where(_is(attempt)).values(used_by=user))
    return not used_by


def forget_old(change: Change) -> None:
    """By the token clock, so that no step of the wall clock revives an attempt."""
    before_ms = sessions.token_time_ms(change.sql) - _KEPT_AFTER_EXPIRY_MS
    change.sql.execute(provider_attempts.delete().where(_rows.expires_at_ms < before_ms))


def _is(attempt: Attempt) -> sa.ColumnElement[bool]:
    return _rows.attempt_id == attempt.attempt_id
