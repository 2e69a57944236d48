"""The one way that a tournament changes. The same arguments always give the same result."""

from dataclasses import replace
from random import Random

from cardroom_proto.internal.v1.ledger_pb2 import Operation
from cardroom_proto.internal.v1.table_host_pb2 import FinishedHand
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_TABLES_LOST, CANCEL_CAUSE_TOO_FEW_ENTRANTS
from cardroom_tournament.domain import (
    calls,
    clock,
    ending,
    entering,
    inputs,
    knockout,
    rounds,
    seating,
)
from cardroom_tournament.domain.facts import Context, Fact, FactKind
from cardroom_tournament.domain.tournament import Call, CallKind, Phase, Table, Tournament


def step(tournament: Tournament, input: inputs.Input, now_ms: int, random: Random) -> list[Fact]:
    """Raises `Refusal` before anything has changed. A repeated input changes nothing."""
    context = Context(now_ms, random)
    tables_before = {table.number: table for table in tournament.tables}
    match input:
        case inputs.Enter(player_id):
            entering.enter(tournament, player_id, context)
        case inputs.Withdraw(player_id):
            entering.withdraw(tournament, player_id, context)
        case inputs.Disqualify():
            entering.disqualify(tournament, input, context)
        case inputs.SetPaused(paused):
            clock.set_paused(tournament, paused, context)
        case inputs.Cancel(cause):
            ending.cancel(tournament, cause, context)
        case inputs.Tick():
            _tick(tournament, input, context)
        case inputs.HandFinished(hand):
            _count_hand(tournament, hand, context)
        case inputs.TableClosed(table_id):
            _replace_table(tournament, table_id)
        case inputs.Answered(number, refusal):
            if call := tournament.calls.get(number):
                _answered(tournament, call, refusal, context)
    _advance(tournament, context)
    calls.update_tables(tournament, tables_before, context)
    return context.facts


def _advance(tournament: Tournament, context: Context) -> None:
    state, terms = tournament.state, tournament.terms
    if state.phase is Phase.OPEN and not terms.starts_at_ms:
        wanted = 1 if terms.fill_with_bots else terms.max_entrants
        if tournament.entrant_count >= wanted:
            _start(tournament, context)
    rules = knockout if tournament.is_knockout else rounds
    if state.phase is Phase.RUNNING and rules.advance(tournament, context):
        ending.finish(tournament, context)


def _tick(tournament: Tournament, tick: inputs.Tick, context: Context) -> None:
    clock.tick(tournament, tick, context)
    if tournament.state.phase is not Phase.OPEN or not clock.is_due(tournament, context.now_ms):
        return
    terms = tournament.terms
    least = 1 if terms.fill_with_bots else terms.min_entrants
    if not terms.starts_at_ms or tournament.entrant_count < least:
        ending.cancel(tournament, CANCEL_CAUSE_TOO_FEW_ENTRANTS, context)
    elif tick.tables_are_up and not tick.in_maintenance:
        _start(tournament, context)


def _start(tournament: Tournament, context: Context) -> None:
    state = tournament.state
    if tournament.terms.fill_with_bots:
        entering.add_bots(tournament, context)
    state.phase = Phase.RUNNING
    state.started_at_ms = state.progress_at_ms = state.ticked_at_ms = context.now_ms
    (knockout if tournament.is_knockout else rounds).start(tournament, context)
    calls.notify(tournament, context)
    context.report(FactKind.STARTED)


def _count_hand(tournament: Tournament, hand: FinishedHand, context: Context) -> None:
    table = _table(tournament, hand.settle.table_id)
    if table is None or hand.number <= table.finished_hands:
        return
    table = replace(table, finished_hands=hand.number)
    tournament.put(table)
    if hand.settle.voided:
        return
    tournament.state.has_dealt, tournament.state.progress_at_ms = True, context.now_ms
    for seat in hand.settle.seats:
        if entry := tournament.entries.get(seat.player_id):
            tournament.put(replace(entry, absent=entry.player_id in hand.absent_ids))
    if tournament.is_knockout:
        knockout.count_hand(tournament, hand)
    else:
        rounds.count_hand(tournament, table, hand)


def _replace_table(tournament: Tournament, table_id: str) -> None:
    """The operator closed it, or it failed. Its players go on at a new one."""
    if lost := _table(tournament, table_id):
        if tournament.is_knockout and not lost.is_dealing:
            knockout.knock_out(tournament)  # nobody can be seated with no chips
        seating.reopen(tournament, tournament.tables[lost.number])


def _answered(
    tournament: Tournament, call: Call, refusal: Refusal | None, context: Context
) -> None:
    del tournament.calls[call.number]
    if call.kind is CallKind.LEDGER:
        _ledger_answered(tournament, Operation.FromString(call.request), refusal, context)
    elif call.table not in tournament.tables:
        return
    elif refusal is None:
        tournament.state.has_dealt |= tournament.tables[call.table].is_dealing
        for entry in (tournament.entries[player_id] for player_id in call.seats):
            if entry.last_call == call.number:
                tournament.put(replace(entry, seated=True))
    elif refusal.reason != Reason.TABLE_CLOSED:  # the feed tells of that, after the last hand
        ending.cancel(tournament, CANCEL_CAUSE_TABLES_LOST, context)


def _ledger_answered(
    tournament: Tournament, operation: Operation, refusal: Refusal | None, context: Context
) -> None:
    if operation.HasField("pay_fee"):
        entering.fee_answered(tournament, operation.pay_fee, refusal, context)
    elif refusal and refusal.reason == Reason.ESCROW_MISMATCH:
        ending.take_back_prizes(tournament, context)


def _table(tournament: Tournament, table_id: str) -> Table | None:
    return next((table for table in tournament.tables if table.id == table_id), None)
