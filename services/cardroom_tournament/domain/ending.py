"""The end of a tournament: places, prizes or refunds, and one call that empties its escrow."""

from dataclasses import replace

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_MAKER, CANCEL_CAUSE_RESTORED
from cardroom_tournament.domain import calls, knockout, places, prizes, seating
from cardroom_tournament.domain.facts import Context, FactKind
from cardroom_tournament.domain.tournament import Phase, Status, Tournament


def finish(tournament: Tournament, context: Context) -> None:
    _place(tournament)
    _pay(tournament, context)
    _end(tournament, Phase.FINISHED, context)
    context.report(FactKind.FINISHED)


def cancel(tournament: Tournament, cause: int, context: Context) -> None:
    if tournament.state.phase is Phase.CANCELLED:
        return
    check_not_ended(tournament)
    if cause == CANCEL_CAUSE_MAKER:
        check_not_started(tournament)
    tournament.state.cancel_cause = cause
    if tournament.state.has_dealt:
        if tournament.is_knockout:
            knockout.knock_out(tournament)
        _place(tournament)
        _share_among_those_still_in(tournament)
        _pay(tournament, context)
    else:
        _refund(tournament, "close", context)
    _end(tournament, Phase.CANCELLED, context)
    context.report(FactKind.CANCELLED)


def take_back_prizes(tournament: Tournament, context: Context) -> None:
    """The ledger lacks a fee, as it can after a restore. Those that it has are returned."""
    _refund(tournament, "void", context)
    tournament.state.phase, tournament.state.cancel_cause = Phase.CANCELLED, CANCEL_CAUSE_RESTORED
    context.report(FactKind.CANCELLED)


def check_not_started(tournament: Tournament) -> None:
    if tournament.state.phase is not Phase.OPEN:
        raise Refusal(Reason.TOURNAMENT_STARTED, "The tournament has already started.")


def check_not_ended(tournament: Tournament) -> None:
    if tournament.has_ended:
        raise Refusal(Reason.TOURNAMENT_ENDED, "The tournament has ended.")


def _place(tournament: Tournament) -> None:
    place, prizes_cents = 1, tournament.prizes_cents
    for tied in places.ranking(tournament):
        for entry, cents in zip(tied, prizes.for_tie(prizes_cents, place, len(tied)), strict=True):
            prize_cents = 0 if entry.status is Status.DISQUALIFIED else cents
            tournament.put(replace(entry, place=place, prize_cents=prize_cents))
        place += len(tied)


def _share_among_those_still_in(tournament: Tournament) -> None:
    """Each gets the lowest prize not yet awarded, and the rest goes by stack, or equally."""
    still_in = [entry for entry in tournament.entrants() if entry.status is Status.IN]
    still_in.sort(key=lambda entry: entry.place)
    unawarded = tournament.prizes_cents[: len(still_in)]
    least_cents = unawarded[-1] if len(unawarded) == len(still_in) > 0 else 0
    weights = [entry.stack_cents or 1 for entry in still_in]
    shares = prizes.divide(sum(unawarded) - least_cents * len(still_in), weights)
    for entry, cents in zip(still_in, shares, strict=True):
        tournament.put(replace(entry, prize_cents=least_cents + cents))


def _pay(tournament: Tournament, context: Context) -> None:
    for entry in tournament.entrants():
        if entry.status is Status.IN:
            tournament.put(replace(entry, status=Status.OUT))
    calls.pay_prizes(tournament, context)


def _refund(tournament: Tournament, purpose: str, context: Context) -> None:
    for entry in tournament.entrants():
        refunded = replace(entry, status=Status.REFUNDED, place=0, prize_cents=0)
        tournament.put(refunded)
        if entry.deleted:
            calls.refund_fee(tournament, refunded, context)
    calls.refund_everybody(tournament, purpose, context)


def _end(tournament: Tournament, phase: Phase, context: Context) -> None:
    state = tournament.state
    state.phase, state.entry_closed, state.ended_at_ms = phase, True, context.now_ms
    for table in tournament.open_tables():
        seating.close(tournament, table.number)
    calls.notify(tournament, context)
