"""Reads and writes a tournament's state. Of its entries, only those that have changed."""

from typing import TypeVar

import msgspec
import sqlalchemy as sa

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.sql.bulk import Statement, delete_rows, select_rows, write_rows
from cardroom_tournament.domain import places, views
from cardroom_tournament.domain.tournament import (
    ENTRANTS,
    Call,
    Entry,
    Records,
    State,
    Table,
    Tournament,
)
from cardroom_tournament.store.schema import calls, entries, tables, tournaments

Numbered = TypeVar("Numbered", Table, Call)

_HEAD = Statement(
    sa.select(tournaments.c.revision, tournaments.c.terms, tournaments.c.state).where(
        tournaments.c.id == sa.bindparam("id")
    )
)


def no_such_tournament() -> Refusal:
    return Refusal(Reason.TOURNAMENT_NOT_FOUND, "There is no such tournament.")


def load(sql: sa.Connection, tournament_id: str, known: Tournament | None = None) -> Tournament:
    """Brings `known` up to date, as another replica may have changed it since."""
    if not (rows := _HEAD.run(sql, id=tournament_id)):
        raise no_such_tournament()
    [(revision, terms, state)] = rows
    if known is not None and known.revision == revision:
        return known
    tournament = Tournament(
        tournament_id,
        pb.TournamentTerms.FromString(terms),
        msgspec.json.decode(state, type=State),
        revision,
    )
    changed = sa.select(entries.c.record).where(entries.c.tournament_id == tournament_id)
    if known is not None and known.revision < revision:
        tournament.entries, tournament.counts = known.entries, known.counts
        changed = changed.where(entries.c.revision > known.revision)
    for record in sql.execute(changed.order_by(entries.c.number)).scalars():
        tournament.put(entry_of(record))
    _load_numbered(sql, tables, tournament_id, Table, tournament.tables)
    _load_numbered(sql, calls, tournament_id, Call, tournament.calls)
    tournament.mark_saved()
    return tournament


def entry_of(record: str) -> Entry:
    return msgspec.json.decode(record, type=Entry)


def insert(sql: sa.Connection, tournament: Tournament, origin: str, asked: str) -> None:
    state, terms = tournament.state, tournament.terms
    fixed = {
        "id": tournament.id,
        "origin": origin,
        "asked": asked,
        "game": terms.game,
        "realm": state.realm,
        "maker_id": state.maker_id,
        "series_id": state.series_id,
        "terms": terms.SerializeToString(),
    }
    sql.execute(tournaments.insert(), fixed | _changing(tournament, pb.Tournament(), None))


def save(
    sql: sa.Connection, tournament: Tournament, view: pb.Tournament, due_at_ms: int | None
) -> None:
    own_row = tournaments.update().where(tournaments.c.id == tournament.id)
    sql.execute(own_row, _changing(tournament, view, due_at_ms))
    _save_entries(sql, tournament)
    _save_numbered(sql, tables, tournament.id, tournament.tables)
    _save_numbered(sql, calls, tournament.id, tournament.calls)


def _changing(
    tournament: Tournament, view: pb.Tournament, due_at_ms: int | None
) -> dict[str, object]:
    state, bare_view = tournament.state, pb.Tournament()
    bare_view.CopyFrom(view)
    bare_view.ClearField("terms")
    return {
        "revision": tournament.revision,
        "phase": state.phase.value,
        "ended": tournament.has_ended,
        "listed": views.is_listed(tournament),
        "listed_at_ms": state.ended_at_ms or tournament.terms.starts_at_ms or state.created_at_ms,
        "due_at_ms": due_at_ms,
        "state": _json(state),
        "view": bare_view.SerializeToString(),
    }


def _save_entries(sql: sa.Connection, tournament: Tournament) -> None:
    rows = [
        (
            tournament.id,
            entry.player_id,
            tournament.revision,
            entry.number,
            entry.status.value,
            places.merit(entry) if entry.status in ENTRANTS else None,
            _json(entry),
        )
        for entry in (tournament.entries[player_id] for player_id in tournament.entries.unsaved)
    ]
    write_rows(sql, entries, rows, ("revision", "number", "status", "merit", "record"))


def _load_numbered(
    sql: sa.Connection,
    table: sa.Table,
    tournament_id: str,
    kind: type[Numbered],
    into: Records[int, Numbered],
) -> None:
    rows = select_rows(sql, table.c.tournament_id, [tournament_id])
    found = [msgspec.json.decode(record, type=kind) for _, _, record in rows]
    for record in sorted(found, key=lambda record: record.number):
        into[record.number] = record


def _save_numbered(
    sql: sa.Connection, table: sa.Table, tournament_id: str, records: Records[int, Numbered]
) -> None:
    changed = {f"{tournament_id}:{number}": records.get(number) for number in records.unsaved}
    delete_rows(sql, table.c.key, [key for key, record in changed.items() if record is None])
    rows = [(key, tournament_id, _json(record)) for key, record in changed.items() if record]
    write_rows(sql, table, rows, ("record",))


def _json(record: object) -> str:
    return msgspec.json.encode(record).decode()
