"""Recovery codes, each known by its hash."""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_accounts.store.schema import recovery_codes, support_codes
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal

# A new code must not cancel the last: its reply may be lost, and the last may be written down.
# Unconfirmed codes are counted apart, so that no number of lost replies cancels a confirmed one.
MAX_CODES = 5

_codes = recovery_codes.c


def add(change: Change, player_id: str, code_hash: str, *, confirmed: bool = True) -> None:
    if owner_id(change.sql, code_hash):
        return
    _make_room(change, player_id, confirmed=confirmed)
    change.sql.execute(
        recovery_codes.insert().values(
            code_hash=code_hash,
            player_id=player_id,
            created_at_ms=change.now_ms,
            confirmed=confirmed,
        )
    )


def confirm(change: Change, player_id: str, code_hash: str) -> None:
    """Quoting a code shows that it reached the player. Refuses one that is not theirs."""
    if owner_id(change.sql, code_hash) != player_id:
        raise Refusal(Reason.WRONG_CODE, "That is not one of this account's recovery codes.")
    if code_hash in of_player(change.sql, player_id, confirmed=False):
        _make_room(change, player_id, confirmed=True)
        change.sql.execute(
            recovery_codes.update().where(_codes.code_hash == code_hash).values(confirmed=True)
        )


def _make_room(change: Change, player_id: str, *, confirmed: bool) -> None:
    oldest = of_player(change.sql, player_id, confirmed=confirmed)[MAX_CODES - 1 :]
    change.sql.execute(recovery_codes.delete().where(_codes.code_hash.in_(oldest)))


def of_player(sql: sa.Connection, player_id: str, *, confirmed: bool) -> list[str]:
    """Newest first."""
    return list(
        sql.scalars(
            sa.select(_codes.code_hash)
            .where(_codes.player_id == player_id, _codes.confirmed == confirmed)
            .order_by(_codes.created_at_ms.desc())
        )
    )


def owner_id(sql: sa.Connection, code_hash: str) -> str | None:
    query = sa.select(_codes.player_id).where(_codes.code_hash == code_hash)
    return sql.execute(query).scalar()


def cancel(change: Change, player_ids: Collection[str], *, but: str = "") -> None:
    """Any that support has issued too."""
    change.sql.execute(support_codes.delete().where(support_codes.c.player_id.in_(player_ids)))
    change.sql.execute(
        recovery_codes.delete().where(_codes.player_id.in_(player_ids), _codes.code_hash != but)
    )
