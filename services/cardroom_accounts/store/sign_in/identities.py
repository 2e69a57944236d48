"""Players' identities at providers, and the studio's own ids for them."""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_accounts.domain.identities import STUDIO_ISSUER, Identity
from cardroom_accounts.store import players, schema
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.schema import barred_identities, identities
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.identity_pb2 import LinkedIdentity

_rows = identities.c
_barred = barred_identities.c
_players = schema.players.c
_GUESTS = sa.select(_players.player_id).where(
    _players.player_id.in_(sa.bindparam("ids", expanding=True)),
    _players.email.is_(None),
    ~sa.exists().where(_rows.player_id == _players.player_id),
)


def of_player(sql: sa.Connection, player_id: str) -> list[LinkedIdentity]:
    """Oldest first, the studio's user id among them."""
    query = sa.select(_rows.provider, _rows.issuer, _rows.subject, _rows.linked_at_ms)
    rows = sql.execute(query.where(_rows.player_id == player_id).order_by(_rows.linked_at_ms))
    return [LinkedIdentity(**row) for row in rows.mappings()]


def guest_ids(sql: sa.Connection, player_ids: Collection[str]) -> set[str]:
    return set(sql.scalars(_GUESTS, {"ids": list(player_ids)}))


def is_guest(sql: sa.Connection, player_id: str) -> bool:
    return bool(guest_ids(sql, [player_id]))


def owner(change: Change, identity: Identity) -> Player | None:
    """It may be a deleted player, if they are still banned."""
    sql = change.sql
    if owner_id := sql.scalar(sa.select(_rows.player_id).where(_is(identity))):
        return players.get(sql, owner_id)
    if owner_id := sql.scalar(
        sa.select(_barred.player_id).where(_barred.digest == identity.digest)
    ):
        deleted = players.get(sql, owner_id, even_deleted=True)
        if deleted.is_banned(change.now_ms):
            return deleted
    return None


def link(change: Change, player: Player, identity: Identity, *, replace: bool = False) -> None:
    holder = owner(change, identity)
    if holder and holder.player_id != player.player_id:
        raise Refusal(
            Reason.IDENTITY_IN_USE,
            "This identity is linked to another account, and accounts are never merged.",
        )
    if holder:
        change.sql.execute(
            identities.update().where(_is(identity)).values(provider=identity.provider)
        )
        return
    earlier = (_rows.player_id == player.player_id) & (
        (_rows.issuer == identity.issuer) | (_rows.provider == identity.provider)
    )
    if not replace and change.sql.scalar(sa.select(sa.exists().where(earlier))):
        problem = "This account already has a different identity there."
        raise Refusal(Reason.PROVIDER_ALREADY_LINKED, problem)
    change.sql.execute(identities.delete().where(earlier))
    change.sql.execute(
        identities.insert().values(
            issuer=identity.issuer,
            subject=identity.subject,
            provider=identity.provider,
            player_id=player.player_id,
            linked_at_ms=change.now_ms,
        )
    )


def unlink(change: Change, player_id: str, providers: Collection[str]) -> bool:
    """Whether any was linked. Only deleting the account takes the studio's user id away."""
    theirs = (_rows.player_id == player_id) & (_rows.issuer != STUDIO_ISSUER)
    unlinked = change.sql.execute(identities.delete().where(theirs, _rows.provider.in_(providers)))
    return unlinked.rowcount > 0


def erase(change: Change, leavers: Collection[Player]) -> None:
    """A banned player's stay as hashes, or asking for a deletion would be a way round a ban."""
    for player in leavers:
        if player.is_banned(change.now_ms):
            for linked in of_player(change.sql, player.player_id):
                digest = Identity(linked.provider, linked.issuer, linked.subject).digest
                change.sql.execute(barred_identities.delete().where(_barred.digest == digest))
                change.sql.execute(
                    barred_identities.insert().values(digest=digest, player_id=player.player_id)
                )
    ids = [player.player_id for player in leavers]
    change.sql.execute(identities.delete().where(_rows.player_id.in_(ids)))


def forget_old(change: Change) -> None:
    still_banned = sa.exists().where(
        _players.player_id == _barred.player_id,
        _players.ban_reason != "",
        (_players.ban_ends_at_ms == 0) | (_players.ban_ends_at_ms > change.now_ms),
    )
    change.sql.execute(barred_identities.delete().where(~still_banned))


def _is(identity: Identity) -> sa.ColumnElement[bool]:
    return (_rows.issuer == identity.issuer) & (_rows.subject == identity.subject)
