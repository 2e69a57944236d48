"""What a table does when an operation that its bankroll asked for has an outcome."""

from cardroom_proto import encoded
from cardroom_proto.internal.v1.ledger_pb2 import Fund, Operation, Outcome, Settle
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import update_pb2
from cardroom_table.domain.effects import BetAnswered, Context, SeatAnswered
from cardroom_table.domain.inputs import LedgerAnswered
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.rules import ending, moves, opening, seating
from cardroom_table.domain.table import Phase, Table

_EXPECTED_REFUSALS = (Reason.INSUFFICIENT_CHIPS, Reason.LIMIT_REACHED, Reason.STACK_TOO_SMALL)


def ledger_answered(table: Table, answer: LedgerAnswered, context: Context) -> None:
    for number, outcome in answer.outcomes:
        if (operation := table.bankroll.take_answered(number)) is not None:
            apply(table, operation, outcome, context)


def apply(table: Table, operation: Operation, outcome: Outcome, context: Context) -> None:
    refusal = Refusal.from_message(outcome.refusal) if outcome.HasField("refusal") else None
    if refusal is not None and refusal.reason not in _EXPECTED_REFUSALS:
        context.report("ledger_refused", key=operation.key, reason=refusal.reason)
    if operation.HasField("fund"):
        _funded(table, operation.fund, outcome.hold_cents, refusal, context)
    elif operation.HasField("settle"):
        _settled(table, operation.settle, refusal, context)
        for player_id in outcome.debtor_ids:
            seating.remove_debtor(table, player_id, context)


def _funded(
    table: Table, fund: Fund, hold_cents: int, refusal: Refusal | None, context: Context
) -> None:
    sitting = table.seats.get(fund.player_id)
    if sitting is None or sitting.hold_id != fund.hold_id:
        return  # they have gone, and the hold's release is on its way
    sitting.awaits_funds = False
    if refusal is None:
        sitting.hold_cents = hold_cents
        sitting.brought_cents = max(sitting.brought_cents, table.bankroll.stack_cents(sitting))
    if sitting.status is Status.ARRIVING:
        _arrived(table, sitting, refusal, context)
    elif sitting.pending_bet is not None:
        attempt, sitting.pending_bet = sitting.pending_bet, None
        context.effects.append(BetAnswered(sitting.player_id, refusal))
        if refusal is None:
            moves.place_bet(table, sitting, attempt, fund.target_cents)
    elif refusal is not None:
        sitting.shortfall_cents = int(refusal.metadata.get("shortfall_cents", 0))
        if sitting.status is Status.PLAYING and not table.can_play(sitting):
            sitting.status = Status.SITTING_OUT
    else:
        sitting.shortfall_cents = 0


def _arrived(table: Table, sitting: Sitting, refusal: Refusal | None, context: Context) -> None:
    context.effects.append(SeatAnswered(sitting.player_id, refusal))
    if refusal is None:
        sitting.status = Status.FUNDED
    elif table.phase is Phase.OPENING:
        opening.reject(table, sitting.player_id, refusal, context)
    else:
        seating.remove(table, sitting, update_pb2.LEAVE_CAUSE_UNSPECIFIED, context)


def _settled(table: Table, settle: Settle, refusal: Refusal | None, context: Context) -> None:
    if refusal is not None and not settle.voided:
        context.report("hand_voided", hand_id=settle.hand_id, cause="settlement")
        ending.void_unpaid(table, settle, context)
        return
    keeps_totals = table.policy.has_owner and not settle.voided
    for seat in settle.seats:
        sitting = table.seats[seat.player_id]
        sitting.hold_cents += seat.payout_cents
        if keeps_totals:
            table.totals.add(sitting, seat.payout_cents, table.seats)
    table.results.confirm_last()
    table.phase = Phase.BETWEEN_HANDS
    settled = encoded.TableEvent.Settled(hand_id=settle.hand_id)
    context.events.append(encoded.TableEvent(settled=settled))
