"""The one way in which a table changes."""

from collections.abc import Callable
from typing import Any

from cardroom_proto import encoded
from cardroom_proto.refusals import Refusal
from cardroom_table.domain import inputs, stored, views
from cardroom_table.domain.effects import (
    AnnounceTable,
    AppendMove,
    AskBot,
    Context,
    Effect,
    Entropy,
    Publish,
    SaveHand,
    SaveTable,
    Wake,
)
from cardroom_table.domain.rules import (
    bots,
    control,
    dealing,
    ending,
    funding,
    moves,
    opening,
    owning,
    presence,
    readiness,
    seating,
    talking,
    timers,
)
from cardroom_table.domain.table import Phase, Table

_RULES: dict[type[inputs.Input], Callable[[Table, Any, Context], None]] = {
    inputs.Act: moves.act,
    inputs.BotMoved: moves.bot_moved,
    inputs.AddEntropy: dealing.add_entropy,
    inputs.Sit: seating.sit,
    inputs.Stand: seating.stand,
    inputs.SitOut: seating.sit_out,
    inputs.ConfirmHands: readiness.confirm_hands,
    inputs.Ready: readiness.ready,
    inputs.TopUp: seating.top_up,
    inputs.Invite: seating.invite,
    inputs.OwnerCommand: owning.obey,
    inputs.ProfilesChanged: seating.profiles_changed,
    inputs.SeatBots: bots.seat_bots,
    inputs.Say: talking.say,
    inputs.Mute: talking.mute,
    inputs.Open: opening.open_table,
    inputs.Load: opening.load,
    inputs.Close: control.close,
    inputs.Control: control.control,
    inputs.Tick: timers.tick,
    inputs.LedgerAnswered: funding.ledger_answered,
    inputs.Connected: presence.connected,
    inputs.Disconnected: presence.disconnected,
    inputs.ConditionsChanged: presence.conditions_changed,
}


def step(table: Table, input: inputs.Input, now_ms: int, entropy: Entropy) -> list[Effect]:
    """Apply one input and all that follows from it. The same arguments give the same effects.

    A `Refusal` means that nothing has changed. After any other exception, the table must be read
    from the disk again.
    """
    context = Context(now_ms, entropy)
    _RULES[type(input)](table, input, context)
    try:
        if _is_plain_move(table, context.effects):
            timers.start_turns(table, now_ms)
            _publish(table, context, views.turns(table))
        elif _is_early_entropy(table, input, now_ms):
            _save_and_publish(table, context, may_show=False)
        elif not _only_asks_a_bot(context.effects):
            while _advance(table, context):
                pass
            timers.start_turns(table, now_ms)
            timers.count_sit_outs(table, now_ms)
            _save_and_publish(table, context, may_show=table.has_opened)
            owning.shut_out_watchers(table, context)
    except Refusal as refusal:
        raise AssertionError("a refusal came after the table had changed") from refusal
    context.effects.append(Wake(timers.wake_ms(table)))
    return context.effects


def _is_plain_move(table: Table, effects: list[Effect]) -> bool:
    """Nine steps in ten. Nothing follows from one, and its row in the journal is all to store."""
    if len(effects) != 1 or not isinstance(move := effects[0], AppendMove) or move.row.timed_out:
        return False
    return table.hand is not None and table.hand.play is not None and not table.hand.play.result


def _is_early_entropy(table: Table, input: inputs.Input, now_ms: int) -> bool:
    """Nobody sees entropy, and nothing follows from it while the shuffle waits for more."""
    if type(input) is not inputs.AddEntropy or table.phase is not Phase.SHUFFLING:
        return False
    return table.hand is not None and not dealing.shuffle_is_due(table, table.hand, now_ms)


def _only_asks_a_bot(effects: list[Effect]) -> bool:
    return len(effects) == 1 and type(effects[0]) is AskBot


def _advance(table: Table, context: Context) -> bool:
    """Go one stage on, if nothing is awaited. True if another may follow."""
    if context.outcomes:
        funding.apply(table, *context.outcomes.pop(0), context)
        return True
    if table.phase is Phase.OPENING and opening.is_funded(table):
        table.phase = Phase.BETWEEN_HANDS
    if table.phase is Phase.OPENING or table.phase is Phase.CLOSED:
        return False
    seating.move_chairs(table, context)
    owning.move_chairs(table, context)
    phase, hand = table.phase, table.hand
    if hand is None:
        if phase is Phase.BETWEEN_HANDS:
            _between_hands(table, context)
    elif hand.play is not None:
        if hand.play.result is not None:
            ending.finish(table, hand, context)
    elif phase is Phase.SHUFFLING:
        if dealing.shuffle_is_due(table, hand, context.now_ms):
            dealing.deal(table, hand, context)
    elif ending.can_call_off(table):
        ending.call_off(table, context)
    elif not moves.awaited(table):
        dealing.close_betting(table, hand, context)
    return table.phase is not phase or bool(context.outcomes)


def _between_hands(table: Table, context: Context) -> None:
    if table.closing or (table.policy.players_come_and_go and not table.seats.people()):
        seating.close(table, table.policy.closing_cause, context)
        return
    bots.fill(table, context)
    table.bankroll.refill(
        table.seats, table.terms, table.least_stack_cents, table.results.last_hand_id, context
    )
    if context.now_ms >= table.clock.pause_ends_ms and dealing.can_start(table):
        dealing.start_hand(table, context)


def _save_and_publish(table: Table, context: Context, *, may_show: bool) -> None:
    """Both follow from comparing the table with what it was, so no rule can forget either."""
    state = stored.state_of(table)
    data, sequence = stored.encode(state), table.sequence
    has_changed, table.saved = data != table.saved, data
    if may_show:
        _publish_changes(table, context, state_has_changed=has_changed)
    if has_changed or table.sequence != sequence:
        context.effects.append(
            SaveTable(
                table.id,
                stored.with_sequence(data, table.sequence),
                tuple(table.bankroll.unanswered),
                state.hand.id if state.hand else state.last_hand_id if state.settling else None,
                table.wall_ms(context.now_ms) if table.is_done else None,
            )
        )


def _publish_changes(table: Table, context: Context, *, state_has_changed: bool) -> None:
    before, turns = table.layout, views.turns(table)
    after = table.layout = views.layout(table) if state_has_changed or before is None else before
    if before is None or after.listing != before.listing:
        context.effects.append(AnnounceTable(after.listing))
    kinds = set(map(type, context.effects))
    has_ended, has_moved = SaveHand in kinds, AppendMove in kinds
    # Whoever comes later gets the clocks as they are then, so an empty room needs no update.
    shows_other_turns = (turns, table.conditions.maintenance_notice) != table.shown_turns
    if shows_other_turns and not state_has_changed and not table.attendance.connected:
        shows_other_turns = False
    if after != before or has_ended or has_moved or context.events or shows_other_turns:
        extras = encoded.TableUpdate(
            table=after.table if before is None or after.table != before.table else None,
        )
        _publish(table, context, turns, extras, has_ended=has_ended)


def _publish(
    table: Table,
    context: Context,
    turns: list[encoded.Turn],
    extras: encoded.TableUpdate | None = None,
    *,
    has_ended: bool = False,
) -> None:
    table.sequence += 1
    table.shown_turns = turns, table.conditions.maintenance_notice
    update = views.update(table, context.now_ms, turns, context.events, extras)
    context.effects.append(Publish(views.with_result(update, table) if has_ended else update))
