"""Entering, withdrawing and being disqualified."""

from dataclasses import replace

from cardroom_proto.internal.v1.ledger_pb2 import PayFee
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_tournament.domain import calls, ending, knockout
from cardroom_tournament.domain.facts import Context, FactKind
from cardroom_tournament.domain.inputs import Disqualify
from cardroom_tournament.domain.tournament import Entry, Phase, Status, Tournament

_BOT_NAMES = ("Amber", "Beryl", "Coral", "Flint", "Jade", "Onyx", "Opal", "Pearl", "Quartz")


def enter(tournament: Tournament, player_id: str, context: Context) -> None:
    earlier = tournament.entries.get(player_id)
    if earlier and earlier.barred:
        raise Refusal(Reason.DISQUALIFIED, "You were disqualified from this tournament.")
    if earlier and earlier.status not in (Status.GONE, Status.REFUNDED):
        return
    if tournament.state.entry_closed:
        raise _entry_closed()
    most = tournament.terms.max_entrants
    if tournament.entrant_count + tournament.counts[Status.PAYING] >= most:
        raise Refusal(Reason.TOURNAMENT_FULL, f"The tournament is full, with {most} entrants.")
    entry = _new_entry(tournament, player_id, context)
    if tournament.terms.fee_cents:
        tournament.put(entry)
        calls.pay_fee(tournament, entry, context)
    else:
        _admit(tournament, entry, context)


def fee_answered(
    tournament: Tournament, fee: PayFee, refusal: Refusal | None, context: Context
) -> None:
    entry = tournament.entries[fee.player_id]
    if entry.status is not Status.PAYING or calls.entry_id(tournament, entry) != fee.entry_id:
        return  # the entry was withdrawn meanwhile, and its refund is on its way
    if tournament.state.entry_closed:
        _drop(tournament, _refused(entry, _entry_closed()), context)
    elif refusal:
        tournament.put(_refused(entry, refusal))
    else:
        _admit(tournament, entry, context)


def add_bots(tournament: Tournament, context: Context) -> None:
    count = tournament.terms.max_entrants - tournament.entrant_count
    names = context.random.sample(_BOT_NAMES, len(_BOT_NAMES))
    for index in range(count):
        bot = _new_entry(tournament, f"bot-{context.random.randbytes(6).hex()}", context)
        tournament.put(replace(bot, status=Status.IN, bot_name=names[index % len(names)]))


def withdraw(tournament: Tournament, player_id: str, context: Context) -> None:
    entry = tournament.entries.get(player_id)
    if entry is None or entry.status in (Status.GONE, Status.REFUNDED):
        return
    if entry.status is not Status.PAYING:
        ending.check_not_started(tournament)
        context.report(FactKind.WITHDREW, player_id)
    _drop(tournament, entry, context)


def disqualify(tournament: Tournament, order: Disqualify, context: Context) -> None:
    """Before the start, the entry is taken back and its fee returned."""
    entry = tournament.entries.get(order.player_id)
    if entry is None or (entry.status is Status.GONE and not entry.barred):
        raise Refusal(Reason.NOT_ENTERED, "The player has no entry in this tournament.")
    if not entry.barred:
        ending.check_not_ended(tournament)
    was_barred, entry = entry.barred, replace(entry, barred=True)
    entry = replace(entry, deleted=entry.deleted or order.deleted)
    tournament.put(entry)
    if was_barred:
        return
    context.report(FactKind.DISQUALIFIED, entry.player_id)
    if entry.status is Status.PAYING or tournament.state.phase is Phase.OPEN:
        _drop(tournament, entry, context)
        return
    tournament.state.last_exit += 1
    tournament.put(replace(entry, status=Status.DISQUALIFIED, exit=tournament.state.last_exit))
    if entry.table:
        calls.disqualify(tournament, entry, context)


def _new_entry(tournament: Tournament, player_id: str, context: Context) -> Entry:
    number = tournament.state.last_entry = tournament.state.last_entry + 1
    stack_cents = tournament.terms.knockout.starting_stack_cents
    return Entry(player_id, number, Status.PAYING, context.now_ms, stack_cents=stack_cents)


def _admit(tournament: Tournament, entry: Entry, context: Context) -> None:
    tournament.put(replace(entry, status=Status.IN))
    context.report(FactKind.ENTERED, entry.player_id)
    if tournament.state.phase is Phase.RUNNING:
        knockout.seat_late(tournament, entry.player_id, context)


def _drop(tournament: Tournament, entry: Entry, context: Context) -> None:
    tournament.put(replace(entry, status=Status.GONE))
    calls.refund_fee(tournament, entry, context)


def _refused(entry: Entry, refusal: Refusal) -> Entry:
    reason = refusal.to_message().SerializeToString(deterministic=True)
    return replace(entry, status=Status.GONE, refusal=reason)


def _entry_closed() -> Refusal:
    return Refusal(Reason.ENTRY_CLOSED, "The tournament takes no more entries.")
