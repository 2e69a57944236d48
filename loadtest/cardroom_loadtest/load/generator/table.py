"""One table as its players see it: their moves in order, each sent when due and then timed."""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from cardroom_games import registry
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.player import Player
from cardroom_loadtest.load.generator.schedule import Schedule, missed_latencies_s
from cardroom_loadtest.load.styles import STYLES
from cardroom_proto.v1.hand_pb2 import HandResult

# Parts of a turn. Tables that wait for the test play as slowly as is safe, so as to cost little.
_IDLE_WAIT = (0.4, 0.7)
_LONGEST_WAIT = 0.75
# After a hand's result, so that its last move has been answered and seen at every seat.
_LEAVE_AFTER_S = 0.5


@dataclass(slots=True)
class _Move:
    player: Player
    command_id: str
    frame: bytes
    opens_hand: bool
    offered_s: float
    turn_s: float
    due_s: float = 0.0
    hurried: bool = False


class Table:
    def __init__(
        self, context: Context, table_id: str, game: str, on_lost: Callable[["Table"], None]
    ) -> None:
        rules = registry.get(game)
        self.id, self.game = table_id, game
        self.choose = STYLES[game].choose
        self.stack_stakes = rules.stack_limits.usual if rules.stack_limits else 0
        self.has_bots = context.plan.people_at(game) < rules.usual_seats
        self.players: list[Player] = []
        self.spectators: list[Player] = []
        self.unseen: deque[tuple[int, float]] = deque()  # accepted moves: number and due time
        self.place = 0  # the moves sent in the present hand
        self.head_start = 0  # the moves to make as fast as the server takes them
        self.skips_hand = False  # those come after the rest of the present hand
        self.stalled = False
        self.lost = False
        self._context, self._on_lost = context, on_lost
        self._schedule: Schedule | None = None
        self._queue: deque[_Move] = deque()
        self._move: _Move | None = None  # waiting for its time, or for its answer
        self._timer: asyncio.TimerHandle | None = None
        self._waiting_since_s: float | None = monotonic()  # for the room, to have a move to make
        self._hand_id = self._ended_hand_id = ""
        self._ended_s = 0.0
        self._stays_until_s = math.inf

    # --- The pace ---

    @property
    def is_hurried(self) -> bool:
        return self.skips_hand or self.head_start > 0

    def hurry(self, moves: int, *, in_next_hand: bool) -> None:
        self.head_start, self.skips_hand = moves, in_next_hand
        if self.is_hurried:
            self._time_again()

    def play(self) -> None:
        context = self._context
        self.head_start, self.skips_hand = 0, False
        self._schedule = Schedule(monotonic(), context.plan.gap_s, context.rng)
        if stay_s := context.plan.stay_s:
            self._stays_until_s = monotonic() + context.rng.expovariate(1 / stay_s)
        self._time_again()

    def idle(self) -> None:
        self._schedule, self._stays_until_s = None, math.inf

    def _time_again(self) -> None:
        if self._timer is not None and self._move is not None:
            self._timer.cancel()
            self._timer = None
            self._time(self._move, monotonic())

    # --- A move's life ---

    def offer(
        self,
        player: Player,
        command_id: str,
        frame: bytes,
        hand_id: str,
        now_s: float,
        turn_s: float,
    ) -> None:
        if opens_hand := hand_id != self._hand_id:
            self._hand_id, self.skips_hand = hand_id, False
            if self._ended_s:
                self._context.tally.hand_gap_s.append(now_s - self._ended_s)
        self._queue.append(_Move(player, command_id, frame, opens_hand, now_s, turn_s))
        if self._move is None:
            self._take_next(now_s)

    def _take_next(self, now_s: float) -> None:
        self.check_stall(now_s)
        self._waiting_since_s = None
        self._move = move = self._queue.popleft()
        self._time(move, now_s)

    def _time(self, move: _Move, now_s: float) -> None:
        context = self._context
        if self.is_hurried:
            context.hurry(self._send_hurried)
            return
        if self._schedule is None:
            due_s = move.offered_s + move.turn_s * context.rng.uniform(*_IDLE_WAIT)
        elif self.has_bots or not context.plan.makes_up_time:
            due_s = self._schedule.after_thinking_s(now_s)
        else:
            due_s = self._schedule.next_due_s(now_s, opens_hand=move.opens_hand)
        move.due_s = due_s = min(due_s, move.offered_s + move.turn_s * _LONGEST_WAIT)
        if due_s <= now_s:
            self._send(move, now_s)
        else:
            self._timer = context.loop.call_later(due_s - now_s, self._send_on_time, move)

    def _send_on_time(self, move: _Move) -> None:
        now_s, self._timer = monotonic(), None
        move.due_s = min(move.due_s, now_s)  # timers round to a millisecond, either way
        self._context.tally.lag_s.append(now_s - move.due_s)
        self._send(move, now_s)

    def _send_hurried(self) -> bool:
        if (move := self._move) is None:
            return False
        move.hurried, move.due_s = True, monotonic()
        self._send(move, move.due_s)
        return True

    def _send(self, move: _Move, now_s: float) -> None:
        self._waiting_since_s = now_s
        self.place += 1
        move.player.submit(move.command_id, "act", move.frame)

    def accepted(self, sequence: int, now_s: float) -> None:
        if (move := self._move) is None:
            return
        tally = self._context.tally
        tally.moves += 1
        tally.moves_by_game[self.game] += 1
        if self.head_start and not self.skips_hand:
            self.head_start -= 1
        if move.due_s < self._context.window_end_s:
            tally.answer_s.append(now_s - move.due_s)
            self.unseen.append((sequence, move.due_s))
            self.note_seen(now_s)
        self._end_move(now_s)

    def refused(self) -> None:
        self._end_move(monotonic())

    def _end_move(self, now_s: float) -> None:
        move, self._move = self._move, None
        if move is not None and move.hurried:
            self._context.hurried_move_ended()
        if self._queue:
            self._take_next(now_s)

    def note_seen(self, now_s: float) -> None:
        while self.unseen:
            sequence, due_s = self.unseen[0]
            for player in self.players:
                if player.sequence < sequence:
                    return
            self.unseen.popleft()
            self._context.tally.all_seats_s.append(now_s - due_s)

    def note_update(self, now_s: float) -> None:
        """A table whose bots are playing has not stalled, however long its people wait."""
        if self._move is None and self._waiting_since_s is not None:
            self.check_stall(now_s)
            self._waiting_since_s = now_s

    def hand_ended(self, result: HandResult, now_s: float) -> None:
        """Each player reports it, and a snapshot repeats it."""
        if result.hand_id != self._hand_id or result.hand_id == self._ended_hand_id:
            return
        self._ended_hand_id, self._ended_s = result.hand_id, now_s
        tally = self._context.tally
        if result.voided:
            self._context.error("hand: voided")
        tally.hands += 1
        tally.hands_by_game[self.game] += 1
        tally.hand_moves += self.place
        self.place = 0
        all_have_come = len(self.players) >= self._context.plan.people_at(self.game)
        if all_have_come and now_s >= self._stays_until_s:
            self._context.loop.call_later(_LEAVE_AFTER_S, self.lose, None)

    # --- When things go wrong ---

    def check_stall(self, now_s: float) -> None:
        since_s = self._waiting_since_s
        if since_s is not None and (now_s - since_s) * 1000 > self._context.plan.stall_ms:
            self.stalled = True

    def owes_from_before(self, time_s: float) -> bool:
        """Whether anything that began before that time has yet to be measured."""
        return (
            (self._waiting_since_s is not None and self._waiting_since_s < time_s)
            or (self._move is not None and self._move.due_s < time_s)
            or (bool(self.unseen) and self.unseen[0][1] < time_s)
        )

    def write_off(self, now_s: float) -> None:
        """Count what the server still owes at the wait so far, so that silence can't hide."""
        context, move = self._context, self._move
        self.check_stall(now_s)
        if move is not None and move.due_s < min(context.window_end_s, now_s):
            if self._waiting_since_s is not None and self._waiting_since_s < context.window_end_s:
                context.error("act: unanswered")
            waits_s = missed_latencies_s(now_s - move.due_s, context.plan.gap_s)
            waits_s = [wait_s for wait_s in waits_s if now_s - wait_s < context.window_end_s]
            context.tally.answer_s.extend(waits_s)
            context.tally.all_seats_s.extend(waits_s)
        context.tally.all_seats_s.extend(now_s - due_s for _, due_s in self.unseen)
        self.unseen.clear()

    def lose(self, fault: str | None) -> None:
        """The table can't go on. Without a fault, its players have had enough, or lack chips."""
        if self.lost:
            return
        self.lost = True
        if fault is not None:
            self._context.error(f"table: {fault}")
            self.write_off(monotonic())
        if self._timer is not None:
            self._timer.cancel()
        for player in (*self.players, *self.spectators):
            player.table = None
        self._queue.clear()
        self._end_move(monotonic())
        self._on_lost(self)
