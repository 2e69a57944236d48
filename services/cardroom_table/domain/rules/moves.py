"""Decisions being answered: by a player, by a bot, or by the clock."""

from cardroom_games.interface import Game, IllegalMove
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.hand_pb2 import Decision
from cardroom_table.domain import views
from cardroom_table.domain.effects import (
    AlreadyAccepted,
    AnswerLater,
    AppendMove,
    AskBot,
    Context,
    TimeoutsCleared,
)
from cardroom_table.domain.inputs import Act, BotMoved
from cardroom_table.domain.parts.hand import BETTING_STEP, GameFault, OpenHand
from cardroom_table.domain.parts.seats import Attempt, Sitting, Status
from cardroom_table.domain.rules import ending
from cardroom_table.domain.table import Phase, Table, Turns


def awaited(table: Table) -> Turns:
    hand, seats = table.hand, table.seats
    if hand is None:
        return {}
    if hand.play is not None:
        turns = {}
        for seat in hand.play.to_act():
            player_id = hand.players[seat]
            turns[player_id] = seats[player_id], seat
        return turns
    if table.phase is not Phase.BETTING:
        return {}
    return {
        sitting.player_id: (sitting, sitting.chair)
        for sitting in seats
        if sitting.player_id not in hand.bets_cents
        and (sitting.status is Status.PLAYING or sitting.pending_bet)
    }


def act(table: Table, act: Act, context: Context) -> None:
    if (earlier := _earlier_attempt(table, act)) is not None:
        _check_is_resend(table.rules, earlier, act)
        sequence = earlier.sequence
        context.effects.append(AlreadyAccepted(sequence) if sequence else AnswerLater())
        return
    sitting = table.seats.seated(act.player_id)
    hand, seat = _check_decision(table, sitting, act.decision)
    try:
        if table.phase is Phase.BETTING:
            _bet(table, hand, sitting, act.move, context, act.command_id)
        else:
            _play(table, hand, seat, act.move, context, command_id=act.command_id)
            if sitting.timeouts or sitting.absent:
                sitting.timeouts, sitting.absent = 0, False
                context.effects.append(TimeoutsCleared())
    except IllegalMove as illegal:
        raise Refusal(illegal.reason, str(illegal)) from None


def _earlier_attempt(table: Table, act: Act) -> Attempt | None:
    sitting = table.seats.get(act.player_id)
    for attempt in (
        table.hand and table.hand.last_commands.get(act.player_id),
        sitting and sitting.last_move,
        sitting and sitting.pending_bet,
        table.seats.leavers_moves.get(act.player_id),
    ):
        if attempt and attempt.command_id == act.command_id:
            return attempt
    return None


def _check_is_resend(rules: Game, earlier: Attempt, act: Act) -> None:
    try:
        text = rules.write_move(act.move)
    except (IllegalMove, ValueError):
        text = ""
    decision = act.decision
    if (earlier.hand_id, earlier.step, earlier.move) != (decision.hand_id, decision.step, text):
        raise Refusal(Reason.KEY_REUSED, "This command id was used for another move.")


def _check_decision(table: Table, sitting: Sitting, decision: Decision) -> tuple[OpenHand, int]:
    hand = table.hand
    if hand is None or decision.hand_id != hand.id or decision.step != hand.step:
        raise Refusal(Reason.STALE_DECISION, "That decision has been made or has timed out.")
    sitting.check_is_not_disqualified()
    if sitting.status is Status.AWAY:
        problem = "A bot is finishing this hand for you; sit in to take it back."
        raise Refusal(Reason.NOT_SEATED, problem)
    if sitting.pending_bet is not None:
        raise Refusal(Reason.UNAVAILABLE, "Your earlier bet is still being placed.")
    if (turn := table.turns.get(sitting.player_id)) is None:
        raise Refusal(Reason.NOT_YOUR_TURN, "You have no move to make now.")
    if decision.seat != turn[1]:
        raise Refusal(Reason.PERMISSION_DENIED, "That decision is another seat's.")
    return hand, turn[1]


def _play(
    table: Table,
    hand: OpenHand,
    seat: int,
    move: Move,
    context: Context,
    *,
    command_id: str = "",
    timed_out: bool = False,
) -> None:
    row, events = hand.make_move(
        seat, move, table.sequence + 1, command_id=command_id, timed_out=timed_out
    )
    context.effects.append(AppendMove(row))
    context.events += events


def _bet(
    table: Table, hand: OpenHand, sitting: Sitting, move: Move, context: Context, command_id: str
) -> None:
    assert hand.rules.betting is not None
    cents = hand.rules.betting.amount_cents(move)
    attempt = Attempt(command_id, hand.id, BETTING_STEP, hand.rules.write_move(move))
    if table.bankroll.covers(sitting, cents):
        place_bet(table, sitting, attempt, cents)
        return
    # The clock waits for the ledger, so one refused bet after another could hold it for ever.
    if (deadline_ms := table.deadline_ms(sitting)) is not None and context.now_ms >= deadline_ms:
        raise IllegalMove(Reason.STALE_DECISION, "The time for bets is up.")
    sitting.pending_bet = attempt
    table.bankroll.fund(sitting, cents, context)
    context.effects.append(AnswerLater())


def place_bet(table: Table, sitting: Sitting, attempt: Attempt, cents: int) -> None:
    assert table.hand is not None
    table.hand.bets_cents[sitting.player_id] = sitting.previous_bet_cents = cents
    attempt.sequence = table.sequence + 1
    sitting.last_move, sitting.timeouts = attempt, 0


def time_out(table: Table, sitting: Sitting, seat: int, context: Context) -> None:
    sitting.timeouts += 1
    if not table.policy.players_come_and_go:
        sitting.absent = True
    elif sitting.timeouts >= table.settings.timeouts_to_leave:
        sitting.status = Status.AWAY
    _move_by_default(table, sitting, seat, context, timed_out=True)


def _move_by_default(
    table: Table, sitting: Sitting, seat: int, context: Context, *, timed_out: bool = False
) -> None:
    hand = table.hand
    assert hand is not None
    if hand.play is None:
        hand.bets_cents[sitting.player_id] = 0
        return
    try:
        _play(table, hand, seat, hand.play.timeout_move(seat), context, timed_out=timed_out)
    except Exception as error:
        context.report("hand_voided", error, hand_id=hand.id, cause="timeout")
        ending.abandon(table, hand, context)


def ask_bot(table: Table, sitting: Sitting, seat: int, context: Context) -> None:
    """Have a move found for a bot's seat, or for that of somebody who is away or absent."""
    assert table.hand is not None
    if sitting.absent or not (sitting.bot or table.hand.rules.bot_may_stand_in):
        _move_by_default(table, sitting, seat, context)
        return
    table.bots_asked.add(sitting.player_id)
    decision, observation = table.hand.decision(seat), views.observation(table, sitting, seat)
    context.effects.append(AskBot(sitting.player_id, decision, observation))


def bot_moved(table: Table, found: BotMoved, context: Context) -> None:
    """Make the move that a bot found, if it is still wanted; failing that, the timeout's."""
    table.bots_asked.discard(found.player_id)
    hand, turn = table.hand, table.turns.get(found.player_id)
    if hand is None or turn is None:
        return
    sitting, seat = turn
    if not sitting.automatic or found.decision != hand.decision(seat):
        return
    try:
        if found.move is None:
            _move_by_default(table, sitting, seat, context)
        elif table.phase is Phase.BETTING:
            _bet(table, hand, sitting, found.move, context, "")
        else:
            _play(table, hand, seat, found.move, context)
    except GameFault as fault:
        context.report("move_failed", fault, hand_id=hand.id)
        _move_by_default(table, sitting, seat, context)
    except IllegalMove as illegal:
        context.report("bot_move_refused", hand_id=hand.id, reason=illegal.reason)
        _move_by_default(table, sitting, seat, context)
