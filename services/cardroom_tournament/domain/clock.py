"""A tournament's clock, which runs only while it can be played, and when it next needs a tick."""

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import DAY_MS
from cardroom_tournament.domain import ending
from cardroom_tournament.domain.facts import Context, FactKind
from cardroom_tournament.domain.inputs import Tick
from cardroom_tournament.domain.tournament import Phase, Tournament

TICK_MS = 1_000
# A longer gap between two ticks was downtime, or a step of the wall clock.
LONGEST_GAP_MS = 3_000
# A private tournament must start this soon after it is made.
PRIVATE_WAIT_MS = 7 * DAY_MS
# Room on the hosts is reserved from this long before a scheduled start, and again as entries come.
RESERVE_AHEAD_MS = 10 * 60_000
RESERVE_EVERY_MS = 15_000


def tick(tournament: Tournament, tick: Tick, context: Context) -> None:
    state = tournament.state
    gap_ms, state.ticked_at_ms = context.now_ms - state.ticked_at_ms, context.now_ms
    if state.phase is not Phase.RUNNING or not tick.tables_are_up:
        return
    if tournament.may_deal and state.has_dealt and 0 < gap_ms <= LONGEST_GAP_MS:
        state.clock_ms += gap_ms
    _hold(tournament, state.paused, tick.in_maintenance, context)


def set_paused(tournament: Tournament, paused: bool, context: Context) -> None:
    ending.check_not_ended(tournament)
    if tournament.state.phase is Phase.OPEN:
        raise Refusal(Reason.TOURNAMENT_NOT_STARTED, "The tournament has not started yet.")
    _hold(tournament, paused, tournament.state.in_maintenance, context)


def _hold(tournament: Tournament, paused: bool, in_maintenance: bool, context: Context) -> None:
    state, could_deal = tournament.state, tournament.may_deal
    state.paused, state.in_maintenance = paused, in_maintenance
    if tournament.may_deal != could_deal:
        state.ticked_at_ms = state.progress_at_ms = context.now_ms
        context.report(FactKind.PAUSED if could_deal else FactKind.RESUMED)


def is_due(tournament: Tournament, now_ms: int) -> bool:
    """It must now start, or be cancelled."""
    deadline_ms = _deadline_ms(tournament)
    return deadline_ms is not None and now_ms >= deadline_ms


def needs_room(tournament: Tournament, now_ms: int) -> bool:
    starts_at_ms = tournament.terms.starts_at_ms
    is_waiting = tournament.state.phase is Phase.OPEN and tournament.entrant_count > 0
    return is_waiting and starts_at_ms > 0 and now_ms >= starts_at_ms - RESERVE_AHEAD_MS


def next_tick_ms(tournament: Tournament, now_ms: int) -> int | None:
    """None if only a player or the operator can change anything."""
    state = tournament.state
    ticked_at_ms = min(state.ticked_at_ms, now_ms)  # the wall clock may have been set back
    if state.phase is Phase.RUNNING or len(tournament.calls):
        return ticked_at_ms + TICK_MS
    if tournament.has_ended or (deadline_ms := _deadline_ms(tournament)) is None:
        return None
    if ticked_at_ms >= deadline_ms:  # it waits for the tables
        return ticked_at_ms + TICK_MS
    if tournament.terms.starts_at_ms and tournament.entrant_count:
        reserve_ms = max(deadline_ms - RESERVE_AHEAD_MS, ticked_at_ms + RESERVE_EVERY_MS)
        return min(reserve_ms, deadline_ms)
    return deadline_ms


def _deadline_ms(tournament: Tournament) -> int | None:
    if tournament.terms.starts_at_ms:
        return tournament.terms.starts_at_ms
    return tournament.state.created_at_ms + PRIVATE_WAIT_MS if tournament.state.maker_id else None
