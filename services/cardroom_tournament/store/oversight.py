"""Reads what only the operator is shown: what tournaments are waiting for."""

from collections import Counter
from dataclasses import dataclass, field

import msgspec
import sqlalchemy as sa

from cardroom_proto.operator.v1.tournament_pb2 import InspectTournamentResponse
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.sql.bulk import select_rows
from cardroom_runtime.sql.database import database_now_ms
from cardroom_tournament.domain.tournament import Call, CallKind, State
from cardroom_tournament.store import queries, series
from cardroom_tournament.store.schema import calls, tournaments

WAITS = ("start", "hand", "tables", "ledger")

_WAIT_OF_CALL = {
    CallKind.OPEN_TABLE: "tables",
    CallKind.CONTROL: "tables",
    CallKind.LEDGER: "ledger",
}
_read_call = msgspec.json.Decoder(Call).decode
_read_state = msgspec.json.Decoder(State).decode


def inspect(sql: sa.Connection, tournament_id: str) -> InspectTournamentResponse:
    """All but its entries."""
    tournament = queries.get(sql, tournament_id).tournament
    rows = select_rows(sql, calls.c.tournament_id, [tournament_id])
    kinds = [_read_call(record).kind for *_, record in rows]
    terms, is_open = tournament.terms, tournament.status == pb.TOURNAMENT_STATUS_OPEN
    may_repeat = is_open and (terms.repeat_minutes > 0 or not terms.starts_at_ms)
    return InspectTournamentResponse(
        tournament=tournament,
        unconfirmed_payment_count=kinds.count(CallKind.LEDGER),
        repeats=may_repeat and series.get(sql, tournament.series_id) is not None,
    )


@dataclass(slots=True)
class Census:
    """Each is by game."""

    next_due_in_ms: int | None  # nothing changes by itself before then
    counts: Counter[tuple[str, int]] = field(default_factory=Counter)  # and by status
    player_counts: Counter[str] = field(default_factory=Counter)
    longest_waits_ms: Counter[tuple[str, str]] = field(default_factory=Counter)  # and by `WAITS`


def take_census(sql: sa.Connection) -> Census:
    census, now_ms = Census(queries.due(sql).next_in_ms), database_now_ms(sql)

    def note_wait(game: str, wait: str, since_ms: int) -> None:
        waits_ms = census.longest_waits_ms
        waits_ms[game, wait] = max(waits_ms[game, wait], now_ms - since_ms)

    shown = (tournaments.c.game, tournaments.c.terms, tournaments.c.view, tournaments.c.state)
    for game, terms, view, state in sql.execute(sa.select(*shown).where(queries.IS_LIVE)):
        tournament = pb.Tournament.FromString(view)
        census.counts[game, tournament.status] += 1
        census.player_counts[game] += tournament.remaining_count
        if tournament.status == pb.TOURNAMENT_STATUS_RUNNING:
            note_wait(game, "hand", _read_state(state).progress_at_ms)
        elif tournament.status == pb.TOURNAMENT_STATUS_OPEN:
            note_wait(game, "start", pb.TournamentTerms.FromString(terms).starts_at_ms or now_ms)
    unanswered = sa.select(tournaments.c.game, calls.c.record).join_from(
        calls, tournaments, calls.c.tournament_id == tournaments.c.id
    )
    for game, record in sql.execute(unanswered):
        if wait := _WAIT_OF_CALL.get((call := _read_call(record)).kind):
            note_wait(game, wait, call.made_at_ms)
    return census
