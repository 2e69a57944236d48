"""What players are shown of a tournament and of an entry."""

from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.tables.ids import table_id_for
from cardroom_tournament.domain import clock, knockout, prizes
from cardroom_tournament.domain.tournament import Entry, Phase, Status, Tournament

_STATUSES = {
    Phase.OPEN: pb.TOURNAMENT_STATUS_OPEN,
    Phase.RUNNING: pb.TOURNAMENT_STATUS_RUNNING,
    Phase.FINISHED: pb.TOURNAMENT_STATUS_FINISHED,
    Phase.CANCELLED: pb.TOURNAMENT_STATUS_CANCELLED,
}
_ENTRY_STATUSES = {
    Status.PAYING: pb.ENTRY_STATUS_UNSPECIFIED,
    Status.GONE: pb.ENTRY_STATUS_REFUNDED,
    Status.IN: pb.ENTRY_STATUS_PLAYING,
    Status.OUT: pb.ENTRY_STATUS_PLACED,
    Status.DISQUALIFIED: pb.ENTRY_STATUS_DISQUALIFIED,
    Status.REFUNDED: pb.ENTRY_STATUS_REFUNDED,
}


def tournament_view(tournament: Tournament) -> pb.Tournament:
    """As of its last tick."""
    state = tournament.state
    view = pb.Tournament(
        id=tournament.id,
        terms=tournament.terms,
        status=_STATUSES[state.phase],
        revision=tournament.revision,
        as_of_ms=state.ticked_at_ms,
        maker_id=state.maker_id,
        entrant_count=tournament.entrant_count,
        remaining_count=tournament.counts[Status.IN],
        entry_open=not state.entry_closed,
        pool_cents=tournament.pool_cents,
        prizes_cents=tournament.prizes_cents if tournament.pool_cents else (),
        started_at_ms=state.started_at_ms,
        ended_at_ms=state.ended_at_ms,
        stage=state.round,
        hands_left=max((table.hands_left for table in tournament.tables), default=0),
        table_count=len(tournament.tables),
        cancel_cause=pb.CancelCause.ValueType(state.cancel_cause),
        series_id=state.series_id,
    )
    if state.phase is Phase.RUNNING and not tournament.may_deal:
        view.status = pb.TOURNAMENT_STATUS_PAUSED
    if tournament.is_knockout and state.started_at_ms:
        _show_level(view, tournament)
    return view


def _show_level(view: pb.Tournament, tournament: Tournament) -> None:
    terms = tournament.terms.knockout
    view.stage = min(tournament.level + 1, len(terms.stakes_cents))
    view.stake_cents = tournament.stake_cents
    view.hand_for_hand = knockout.is_hand_for_hand(tournament)
    if view.stage < len(terms.stakes_cents) and not tournament.has_ended:
        view.level_left_ms = view.stage * terms.level_seconds * 1000 - tournament.state.clock_ms


def is_listed(tournament: Tournament) -> bool:
    """Its maker and its entrants can list it in any case."""
    if tournament.state.phase is Phase.OPEN:
        return not tournament.state.maker_id
    is_of_note = tournament.entrant_count > 0 and not tournament.terms.fill_with_bots
    return is_of_note and not tournament.state.maker_id


def bring_forward(view: pb.Tournament, now_ms: int) -> None:
    """Run the level's clock on from the last tick, unless ticks have stopped."""
    if view.status == pb.TOURNAMENT_STATUS_RUNNING and view.HasField("level_left_ms"):
        passed_ms = min(max(now_ms - view.as_of_ms, 0), clock.LONGEST_GAP_MS)
        view.level_left_ms = max(view.level_left_ms - passed_ms, 0)
    view.as_of_ms = now_ms


def entry_view(tournament: pb.Tournament, entry: Entry) -> pb.TournamentEntry:
    """It has a place only once the tournament has ended. See `show_place`."""
    view = pb.TournamentEntry(
        tournament_id=tournament.id,
        player=Profile(
            player_id=entry.player_id, display_name=entry.bot_name, bot=bool(entry.bot_name)
        ),
        status=_ENTRY_STATUSES[entry.status],
        place=entry.place,
        prize_cents=entry.prize_cents,
        stack_cents=entry.stack_cents,
        score=entry.score,
        hands_won=entry.hands_won,
        revision=tournament.revision,
    )
    if entry.status is Status.IN and tournament.status == pb.TOURNAMENT_STATUS_OPEN:
        view.status = pb.ENTRY_STATUS_ENTERED
    if entry.seated:
        view.table_id = table_id_for(tournament.terms.game, tournament.id, str(entry.table))
    return view


def is_under_way(tournament: pb.Tournament) -> bool:
    return tournament.status in (pb.TOURNAMENT_STATUS_RUNNING, pb.TOURNAMENT_STATUS_PAUSED)


def show_place(
    view: pb.TournamentEntry, tournament: pb.Tournament, place: int, tied_count: int
) -> None:
    """While the tournament is under way. Somebody who is out is shown what they have won."""
    view.place = place
    if view.status == pb.ENTRY_STATUS_PLACED:
        view.prize_cents = min(prizes.for_tie(tournament.prizes_cents, place, tied_count))


def is_news(old: Entry | None, new: Entry) -> bool:
    """Whether the player is told of the change. Their table tells them of each hand."""
    if new.bot_name or new.status is Status.PAYING or new.refusal:
        return False
    return old is None or _gist(old) != _gist(new)


def _gist(entry: Entry) -> tuple[Status, int, int]:
    return entry.status, entry.table if entry.seated else 0, entry.place
