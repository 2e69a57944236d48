"""Entrants' places, counted from the stored order so that no read needs the whole tournament."""

import sqlalchemy as sa

from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.sql.bulk import Statement
from cardroom_tournament.domain import places, views
from cardroom_tournament.domain.tournament import Entry
from cardroom_tournament.store.records import entry_of
from cardroom_tournament.store.schema import entries

_MERIT = sa.bindparam("merit", type_=sa.BigInteger)
_COUNTS = Statement(
    sa.select(sa.func.count().filter(entries.c.merit > _MERIT), sa.func.count()).where(
        entries.c.tournament_id == sa.bindparam("id"), entries.c.merit >= _MERIT
    )
)


def with_place(sql: sa.Connection, tournament: pb.Tournament, entry: Entry) -> pb.TournamentEntry:
    view = views.entry_view(tournament, entry)
    if views.is_under_way(tournament):
        better_count, as_good_count = _COUNTS.one(sql, id=tournament.id, merit=places.merit(entry))
        views.show_place(view, tournament, better_count + 1, as_good_count - better_count)
    return view


def page(
    sql: sa.Connection, tournament: pb.Tournament, offset: int, size: int
) -> list[pb.TournamentEntry]:
    query = (
        sa.select(
            entries.c.record,
            sa.func.rank().over(order_by=entries.c.merit.desc()),
            sa.func.count().over(partition_by=entries.c.merit),
        )
        .where(entries.c.tournament_id == tournament.id, entries.c.merit.is_not(None))
        .order_by(entries.c.merit.desc(), entries.c.number)
    )
    shown = []
    for record, place, tied_count in sql.execute(query.offset(offset).limit(size)):
        shown.append(view := views.entry_view(tournament, entry_of(record)))
        if views.is_under_way(tournament):
            views.show_place(view, tournament, place, tied_count)
    return shown
