"""The series that are going on."""

import sqlalchemy as sa

from cardroom_proto.v1.tournament_pb2 import TournamentTerms
from cardroom_runtime.sql.bulk import Row, delete_rows, select_rows, write_rows
from cardroom_tournament.domain.series import Series
from cardroom_tournament.domain.tournament import Phase
from cardroom_tournament.store.schema import series, tournaments


def get(sql: sa.Connection, series_id: str) -> Series | None:
    return next(map(_series_of, select_rows(sql, series.c.id, [series_id])), None)


def every(sql: sa.Connection) -> list[Series]:
    return [_series_of(tuple(row)) for row in sql.execute(sa.select(series))]


def put(sql: sa.Connection, one: Series) -> None:
    row = (one.id, one.terms.SerializeToString(), one.realm, one.in_settings)
    write_rows(sql, series, [row], ("terms",))


def delete(sql: sa.Connection, series_id: str) -> None:
    delete_rows(sql, series.c.id, [series_id])


def open_tournament_ids(sql: sa.Connection) -> dict[str, str]:
    """By series."""
    is_open = ~tournaments.c.ended & (tournaments.c.phase == Phase.OPEN.value)
    query = sa.select(tournaments.c.series_id, tournaments.c.id).where(is_open)
    return {row.series_id: row.id for row in sql.execute(query) if row.series_id}


def _series_of(row: Row) -> Series:
    series_id, terms, realm, in_settings = row
    return Series(series_id, TournamentTerms.FromString(terms), realm, bool(in_settings))
