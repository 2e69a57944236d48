"""Parties, in SQL. A party's search is nothing but its members' waiting tickets."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from cardroom_matchmaking.domain.parties import Party
from cardroom_matchmaking.store import tickets
from cardroom_matchmaking.store.schema import party_places
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.sql.bulk import delete_rows, write_rows

LISTED_INVITATIONS = 20
FORGOTTEN_AT_ONCE = 100

_places = party_places.c
_JOINED = _places.invited_at_ms.is_(None)


class Change(NamedTuple):
    before: Party
    after: Party


def get(transaction: Transaction, party_id: str) -> Party:
    query = sa.select(_places.player_id, _places.invited_at_ms).where(_places.party_id == party_id)
    rows = transaction.connection.execute(query.order_by(_places.position)).all()
    return Party(
        party_id,
        tuple(player_id for player_id, at_ms in rows if at_ms is None),
        {player_id: at_ms for player_id, at_ms in rows if at_ms is not None},
    )


def of_member(transaction: Transaction, player_id: str) -> Party | None:
    query = sa.select(_places.party_id).where(_places.player_id == player_id, _JOINED)
    party_id = transaction.connection.scalar(query)
    return get(transaction, party_id) if party_id else None


def inviting(transaction: Transaction, player_id: str) -> list[Party]:
    """Newest invitation first."""
    query = (
        sa.select(_places.party_id)
        .where(_places.player_id == player_id, ~_JOINED)
        .order_by(_places.invited_at_ms.desc())
        .limit(LISTED_INVITATIONS)
    )
    return [get(transaction, id_) for id_ in transaction.connection.scalars(query).all()]


def everyone(transaction: Transaction) -> list[str]:
    return list(transaction.connection.scalars(sa.select(_places.player_id).distinct()))


def placed_among(transaction: Transaction, player_ids: Collection[str]) -> set[str]:
    """Those who are in a party, or invited to one."""
    query = sa.select(_places.player_id).where(_places.player_id.in_(player_ids))
    return set(transaction.connection.scalars(query))


def invite(transaction: Transaction, caller_id: str, friend_id: str) -> Party:
    party = of_member(transaction, caller_id) or Party(secrets.token_hex(12), (caller_id,))
    max_size = transaction.settings.max_party_size
    invited = party.invite(caller_id, friend_id, max_size, transaction.now_ms)
    return _save(transaction, party, invited).after


def join(transaction: Transaction, party_id: str, player_id: str) -> list[Change]:
    """The first change is to this party. Somebody alone in a party of their own gives that up."""
    party = get(transaction, party_id)
    joined, own = party.join(player_id), of_member(transaction, player_id)
    left = []
    if own and own.id != party_id:
        if len(own.member_ids) > 1:
            raise Refusal(Reason.ALREADY_IN_PARTY, "You are in another party.", party_id=own.id)
        left.append(_save(transaction, own, own.without([player_id])))
    return [_save(transaction, party, joined), *left]


def leave(transaction: Transaction, party_id: str, player_ids: Collection[str]) -> Change:
    party = get(transaction, party_id)
    return _save(transaction, party, party.without(player_ids))


def erase(transaction: Transaction, player_ids: Collection[str]) -> list[Change]:
    query = sa.select(_places.party_id).where(_places.player_id.in_(player_ids)).distinct()
    party_ids = transaction.connection.scalars(query).all()
    return [leave(transaction, party_id, player_ids) for party_id in party_ids]


def remove(transaction: Transaction, party_id: str, caller_id: str, player_id: str) -> Change:
    party = get(transaction, party_id)
    return _save(transaction, party, party.remove(caller_id, player_id))


def note_tickets(transaction: Transaction, party_id: str) -> None:
    """Some members have just made tickets. The party's wait starts if that was the last of them."""
    member_ids = get(transaction, party_id).member_ids
    if tickets.of_party(transaction, party_id).keys() == set(member_ids):
        tickets.start_party(transaction, party_id, len(member_ids))
    active = party_places.update().where(_places.party_id == party_id)
    transaction.connection.execute(active.values(active_at_ms=transaction.now_ms))


def forget_idle(transaction: Transaction) -> int:
    """End some parties that have long done nothing. Returns how many."""
    idle = _places.active_at_ms < transaction.now_ms - transaction.settings.party_idle_ms
    query = sa.select(_places.party_id).where(idle, _places.position == 0).limit(FORGOTTEN_AT_ONCE)
    party_ids = transaction.connection.scalars(query).all()
    for party_id in party_ids:
        _save(transaction, get(transaction, party_id), Party(party_id))
    return len(party_ids)


def _save(transaction: Transaction, before: Party, after: Party) -> Change:
    if after != before:
        rows = [
            (after.id, id_, position, after.invited_at_ms.get(id_), transaction.now_ms)
            for position, id_ in enumerate(after.player_ids)
        ]
        delete_rows(transaction.connection, _places.party_id, [after.id])
        write_rows(transaction.connection, party_places, rows)
        transaction.party_news.update(before.player_ids, after.player_ids)
    if after.member_ids != before.member_ids:  # each agreed to play with the members of that time
        changed = Refusal(Reason.PARTY_CHANGED, "Somebody joined or left the party.")
        tickets.end_search(transaction, after.id, changed)
    return Change(before, after)
