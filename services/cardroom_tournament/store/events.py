"""What tournaments tell the operator's event log."""

import secrets

from cardroom_proto.operator.v1.events_pb2 import EntryChange, Event, TournamentChange
from cardroom_proto.v1.tournament_pb2 import CancelCause
from cardroom_room.events import new_event
from cardroom_room.players.ids import ORDINARY_REALM
from cardroom_tournament.domain.facts import Fact, FactKind
from cardroom_tournament.domain.tournament import Tournament

_FIELDS = {
    FactKind.CREATED: "tournament_opened",
    FactKind.ENTERED: "tournament_entered",
    FactKind.WITHDREW: "tournament_withdrawn",
    FactKind.STARTED: "tournament_started",
    FactKind.PAUSED: "tournament_paused",
    FactKind.RESUMED: "tournament_resumed",
    FactKind.DISQUALIFIED: "tournament_disqualified",
    FactKind.FINISHED: "tournament_finished",
    FactKind.CANCELLED: "tournament_cancelled",
}


def events_of(tournament: Tournament, fact: Fact, now_ms: int) -> list[Event]:
    """The tournament is as the step that reported the fact left it."""
    if tournament.state.realm != ORDINARY_REALM:
        return []
    event = new_event(now_ms, secrets.token_hex())  # one commit may have the same fact twice
    entry = EntryChange(tournament_id=tournament.id, player_id=fact.player_id)
    getattr(event, _FIELDS[fact.kind]).CopyFrom(entry if fact.player_id else _change(tournament))
    return [event]


def _change(tournament: Tournament) -> TournamentChange:
    state, terms = tournament.state, tournament.terms
    placed = tournament.entrants() if tournament.has_ended else []
    return TournamentChange(
        tournament_id=tournament.id,
        series_id=state.series_id,
        game=terms.game,
        maker_id=state.maker_id,
        starts_at_ms=terms.starts_at_ms,
        fee_cents=terms.fee_cents,
        pool_cents=tournament.pool_cents,
        entrant_count=tournament.entrant_count,
        cancel_cause=CancelCause.ValueType(state.cancel_cause),
        winners=[
            TournamentChange.Winner(
                player_id=entry.player_id, place=entry.place, prize_cents=entry.prize_cents
            )
            for entry in sorted(placed, key=lambda entry: entry.place)
            if (entry.place == 1 or entry.prize_cents) and not entry.bot_name
        ],
    )
