"""What happens when time passes: turns run out, bots move, and idle players lose their chairs."""

import zlib
from collections.abc import Iterator

from cardroom_proto.v1 import update_pb2
from cardroom_table.domain.effects import Context
from cardroom_table.domain.inputs import Tick
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.rules import dealing, moves, readiness, seating
from cardroom_table.domain.table import Phase, Table

# How long a bot's chair is kept for a matched player who is not connected.
NO_SHOW_MS = 15_000


def tick(table: Table, _tick: Tick, context: Context) -> None:
    """Do the first thing that is due, so that each timeout has an update of its own."""
    for sitting, seat in table.turns.values():
        if (due_ms := _turn_ends_ms(table, sitting)) is not None and due_ms <= context.now_ms:
            (moves.ask_bot if sitting.automatic else moves.time_out)(table, sitting, seat, context)
            return
    for due_ms, sitting in readiness.deadlines(table) if table.hand is None else ():
        if due_ms <= context.now_ms:
            readiness.time_out(table, sitting)
            return
    for due_ms, sitting in _idle_deadlines(table):
        if due_ms <= context.now_ms:
            seating.remove(table, sitting, update_pb2.LEAVE_CAUSE_IDLE, context)
            return


def wake_ms(table: Table) -> int | None:
    """When a `Tick` will next change something."""
    times = []
    for sitting, _ in table.turns.values():
        if (due_ms := _turn_ends_ms(table, sitting)) is not None:
            times.append(due_ms)
    hand, phase = table.hand, table.phase
    if hand is None:
        times += [due_ms for due_ms, _ in readiness.deadlines(table)]
    if table.attendance.absent_since_ms or table.attendance.sitting_out_since_ms:
        times += [due_ms for due_ms, _ in _idle_deadlines(table)]
    if phase is Phase.SHUFFLING or (phase is Phase.BETWEEN_HANDS and dealing.can_start(table)):
        times.append(table.clock.pause_ends_ms)
    return min(times) if times else None


def start_turns(table: Table, now_ms: int) -> None:
    """Note who is awaited now, and start the clocks of those who weren't before."""
    table.turns, hand = moves.awaited(table), table.hand
    if hand is None:
        readiness.start_clocks(table, now_ms)
        return
    seconds = hand.terms.turn_seconds * table.game.turns_per_decision
    turn_ms: int | None = round(seconds * table.settings.turn_time_scale * 1000)
    # Somebody who bets alone keeps nobody waiting.
    if hand.play is None and sum(s.status is not Status.ARRIVING for s in table.seats.people()) < 2:
        turn_ms = None
    table.clock.wait_for((hand.id, hand.step, turn_ms), table.turns, turn_ms, now_ms)


def count_sit_outs(table: Table, now_ms: int) -> None:
    """Sitting in without the chips doesn't end a spell, or it would pause the limit."""
    for sitting in table.seats.people():
        if sitting.status is Status.SITTING_OUT and not table.has_stake(sitting):
            table.attendance.begin_sit_out(sitting.player_id, now_ms)
        elif (
            sitting.player_id in table.attendance.sitting_out_since_ms
            and sitting.status is Status.PLAYING
            and table.can_play(sitting)
        ):
            table.attendance.end_sit_out(sitting.player_id, now_ms)


def _turn_ends_ms(table: Table, sitting: Sitting) -> int | None:
    player_id = sitting.player_id
    if sitting.pending_bet or player_id in table.bots_asked:
        return None
    if not sitting.automatic:
        return table.clock.deadlines_ms.get(player_id)
    started_ms = table.clock.started_ms[player_id]
    if sitting.absent:  # at once, unless our outage keeps them from coming back
        return table.clock.after_ms(player_id, started_ms, 0)
    # A bot's pace varies, but never with its cards.
    percent = 50 + zlib.crc32(f"{player_id}{started_ms}".encode()) % 101
    return started_ms + table.settings.bot_move_ms * percent // 100


def _idle_deadlines(table: Table) -> Iterator[tuple[int, Sitting]]:
    """When each person who sits out, or is not connected, loses their chair."""
    attendance, settings = table.attendance, table.settings
    for sitting in table.seats.people() if table.policy.players_come_and_go else ():
        player_id = sitting.player_id
        is_sitting_out = sitting.status is Status.SITTING_OUT
        since_ms = attendance.absent_since_ms.get(player_id)
        if not (is_sitting_out or since_ms is not None) or table.has_stake(sitting):
            continue
        if since_ms is None or is_sitting_out:
            since_ms = attendance.sitting_out_since_ms[player_id]
            allowed_ms = settings.sit_out_limit_ms - attendance.sat_out_ms.get(player_id, 0)
        elif sitting.seated:
            allowed_ms = settings.absence_limit_ms
        elif sitting.from_queue and sitting.status is Status.FUNDED:
            allowed_ms = NO_SHOW_MS
        else:
            continue
        if (due_ms := table.clock.after_ms(player_id, since_ms, allowed_ms)) is not None:
            yield due_ms, sitting
