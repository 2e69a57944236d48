"""Finds tournaments, without loading their state."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_room.players.ids import realm_of
from cardroom_runtime.feeds.feed import feed_head
from cardroom_runtime.sql.database import database_now_ms
from cardroom_runtime.sql.keyset import Row, select_page
from cardroom_tournament.domain import clock, views
from cardroom_tournament.domain.tournament import Phase, Status
from cardroom_tournament.store import standings
from cardroom_tournament.store.records import entry_of, no_such_tournament
from cardroom_tournament.store.schema import entries, tournaments

_ORDER = (tournaments.c.listed_at_ms, tournaments.c.id)
_SHOWN = (*_ORDER, tournaments.c.realm, tournaments.c.terms, tournaments.c.view)
IS_LIVE = tournaments.c.ended == sa.false()
_ITS_ENTRY = entries.c.tournament_id == tournaments.c.id

Page = tuple[list[pb.TournamentListing], str]


def _with_entry_of(player_id: str, *, only_entered: bool = False) -> sa.Select[*tuple[object, ...]]:
    own = _ITS_ENTRY & (entries.c.player_id == player_id) & entries.c.merit.is_not(None)
    joined = tournaments.join(entries, own, isouter=not only_entered)
    return sa.select(*_SHOWN, entries.c.record).select_from(joined)


def get(sql: sa.Connection, tournament_id: str, player_id: str = "") -> pb.TournamentListing:
    """As this player sees it, or with none as the operator does."""
    row = sql.execute(_with_entry_of(player_id).where(tournaments.c.id == tournament_id)).first()
    if row is None or (player_id and row.realm != realm_of(player_id)):
        raise no_such_tournament()
    return _listings(sql, [row])[0]


def page(
    sql: sa.Connection, player_id: str, game: str, size: int, token: str, *, ended: bool
) -> Page:
    """Those that this player may list, or with none all of them."""
    query = _with_entry_of(player_id).where(tournaments.c.ended == ended)
    if game:
        query = query.where(tournaments.c.game == game)
    if player_id:
        is_own = (tournaments.c.maker_id == player_id) | entries.c.record.is_not(None)
        query = query.where(
            tournaments.c.realm == realm_of(player_id), tournaments.c.listed | is_own
        )
    rows, next_token = select_page(sql, query, _ORDER, size, token, ascending=not ended)
    return _listings(sql, rows), next_token


def live_entries(sql: sa.Connection, player_id: str) -> list[pb.TournamentListing]:
    query = _with_entry_of(player_id, only_entered=True).where(IS_LIVE).order_by(*_ORDER)
    return _listings(sql, sql.execute(query).all())


def results(sql: sa.Connection, player_id: str, size: int, token: str, *, private: bool) -> Page:
    was_placed = tournaments.c.ended & (entries.c.status != Status.REFUNDED.value)
    query = _with_entry_of(player_id, only_entered=True).where(was_placed)
    if not private:
        query = query.where(tournaments.c.maker_id == "")
    rows, next_token = select_page(sql, query, _ORDER, size, token)
    return _listings(sql, rows), next_token


def entered_or_made(sql: sa.Connection, player_id: str, size: int, token: str) -> Page:
    entered = sa.select(entries.c.tournament_id).where(entries.c.player_id == player_id)
    made = sa.select(tournaments.c.id).where(tournaments.c.maker_id == player_id)
    query = _with_entry_of(player_id).where(tournaments.c.id.in_(entered.union(made)))
    rows, next_token = select_page(sql, query, _ORDER, size, token)
    return _listings(sql, rows), next_token


def _listings(sql: sa.Connection, rows: Sequence[Row]) -> list[pb.TournamentListing]:
    now_ms, listings = database_now_ms(sql), []
    for row in rows:
        view = pb.Tournament.FromString(row.view)
        view.terms.ParseFromString(row.terms)
        views.bring_forward(view, now_ms)
        entry = standings.with_place(sql, view, entry_of(row.record)) if row.record else None
        listings.append(pb.TournamentListing(tournament=view, entry=entry))
    return listings


def playing_in(sql: sa.Connection, player_id: str) -> set[str]:
    """The ids of the tournaments that the player is in, or is paying to enter."""
    is_in = entries.c.status.in_([Status.PAYING.value, Status.IN.value])
    query = sa.select(tournaments.c.id).where(_ITS_ENTRY, IS_LIVE, is_in)
    return set(sql.execute(query.where(entries.c.player_id == player_id)).scalars())


def live_count_made_by(sql: sa.Connection, player_id: str) -> int:
    query = sa.select(sa.func.count()).where(tournaments.c.maker_id == player_id, IS_LIVE)
    return sql.execute(query).scalar_one()


def known_among(sql: sa.Connection, player_ids: Sequence[str]) -> set[str]:
    """Those who have ever entered or made a tournament."""
    entrants = sa.select(entries.c.player_id).where(entries.c.player_id.in_(player_ids))
    makers = sa.select(tournaments.c.maker_id).where(tournaments.c.maker_id.in_(player_ids))
    return set(sql.execute(entrants.union(makers)).scalars())


def entered_by(sql: sa.Connection, player_id: str, by_ms: int | None) -> list[str]:
    """The ids of the tournaments, not yet ended, that the player had entered by this time."""
    query = sa.select(tournaments.c.id, entries.c.record).where(_ITS_ENTRY, IS_LIVE)
    rows = sql.execute(query.where(entries.c.player_id == player_id))
    return [row.id for row in rows if by_ms is None or entry_of(row.record).entered_at_ms <= by_ms]


def live_ids(sql: sa.Connection, except_games: Sequence[str] = ()) -> list[str]:
    query = sa.select(tournaments.c.id).where(IS_LIVE, tournaments.c.game.not_in(except_games))
    return list(sql.execute(query).scalars())


def erase_names(sql: sa.Connection, maker_id: str) -> None:
    """A private tournament's name is its maker's words."""
    feed_head(sql, lock=True)  # as every change of a revision does
    query = sa.select(tournaments.c.id, tournaments.c.terms)
    for row in sql.execute(query.where(tournaments.c.maker_id == maker_id)).all():
        terms = pb.TournamentTerms.FromString(row.terms)
        terms.name = ""
        erased = {"terms": terms.SerializeToString(), "revision": tournaments.c.revision + 1}
        sql.execute(tournaments.update().where(tournaments.c.id == row.id).values(erased))


@dataclass(frozen=True, slots=True)
class Due:
    games_by_id: dict[str, str]  # of the tournaments that need a tick now
    next_in_ms: int | None


def due(sql: sa.Connection) -> Due:
    now_ms, due_at_ms = database_now_ms(sql), tournaments.c.due_at_ms
    # A running tournament is due later than that only if the wall clock has been set back.
    is_ahead = (tournaments.c.phase == Phase.RUNNING.value) & (due_at_ms > now_ms + clock.TICK_MS)
    is_due = due_at_ms.is_not(None) & ((due_at_ms <= now_ms) | is_ahead)
    rows = sql.execute(sa.select(tournaments.c.id, tournaments.c.game).where(is_due))
    games_by_id = {row.id: row.game for row in rows}
    next_at_ms = sql.execute(sa.select(sa.func.min(due_at_ms))).scalar()
    return Due(games_by_id, None if next_at_ms is None else next_at_ms - now_ms)
