"""One player's time at one table, from taking the chair to losing it."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import dataclass

import cardroom_bots
from cardroom_client import ClientError, Closed, DealNotVerified, Refusal, Subscription, TableHandle
from cardroom_client.table.handle import TABLE_IS_OVER
from cardroom_loadtest.chaos.history import AckedMove, History
from cardroom_proto.reasons import Reason
from cardroom_proto.v1.hand_pb2 import HAND_PHASE_PLAYING, Decision, HandPhase
from cardroom_proto.v1.table_pb2 import CHAIR_STATUS_SITTING_OUT, ChairStatus
from cardroom_proto.v1.update_pb2 import TableUpdate

# The turn timed out, or the third timeout gave the seat to a bot.
_TOO_LATE = (Reason.STALE_DECISION, Reason.NOT_SEATED)


@dataclass(frozen=True, slots=True)
class Behaviour:
    think_s: float = 0.1  # on average
    hands_a_sitting: range = range(1, 5)
    walk_out_chance: float = 0.005  # at each decision; a bot then finishes the hand
    quick_play_chance: float = 0.4  # otherwise a party opens a table through the lobby
    newcomer_chance: float = 0.3  # that a new guest replaces one of a party between tables


# Each party opens one table and stays.
REGULARS = Behaviour(
    hands_a_sitting=range(1_000_000, 1_000_001),
    walk_out_chance=0,
    quick_play_chance=0,
    newcomer_chance=0,
)
# Quick, so that even a short run sees tournaments end.
ENTRANTS = Behaviour(think_s=0.02, walk_out_chance=0)


class Sitting:
    def __init__(
        self,
        table: TableHandle,
        player_id: str,
        history: History,
        behaviour: Behaviour,
        rng: random.Random,
        finishing: asyncio.Event,
    ) -> None:
        """After `finishing` the player plays a hand to its end, to show that the table works."""
        self._table = table
        self._player_id = player_id
        self._history = history
        self._behaviour = behaviour
        self._rng = rng
        self._finishing = finishing
        self._hands_left = rng.choice(behaviour.hands_a_sitting)
        self._last_hand_id = ""
        self._leaving = False
        self._walked_out = False

    async def run(self) -> None:
        table = self._table
        self._history.table_ids.add(table.id)
        watching = asyncio.create_task(self._watch(table.updates()))
        try:
            while await table.wait_until(self._needs_attention) and table.has_chair:
                self._count_hand()
                if not self._leaving and self._has_had_enough():
                    self._leaving = True
                    await table.leave(after_hand=True)
                elif (decision := self._open_decision()) is not None:
                    await self._decide(decision)
            await table.unwatch()
        finally:
            watching.cancel()

    def describe(self) -> str:
        """What the player sees, for whoever must find out why they are stuck."""
        table, hand = self._table, self._table.hand
        signs = [f"{self._player_id} has update {table.sequence}"]
        signs += [ChairStatus.Name(table.chair.status) if table.chair else "no chair"]
        signs += ["asked to leave"] * self._leaving + ["a move to make"] * bool(table.decision)
        if hand is not None:
            signs += [f"hand {hand.id}", HandPhase.Name(hand.phase)]
            signs += [f"chairs {[turn.chair for turn in hand.turns]} awaited"]
        return ", ".join(signs)

    def _needs_attention(self, table: TableHandle) -> bool:
        return bool(
            not table.has_chair
            or self._open_decision()
            or (table.result and table.result.hand_id != self._last_hand_id)
            or (self._is_sat_out() and not self._leaving)
        )

    def _open_decision(self) -> Decision | None:
        return None if self._walked_out else self._table.decision

    def _has_had_enough(self) -> bool:
        hand = self._table.hand
        is_to_play = hand and hand.phase == HAND_PHASE_PLAYING and self._table.decision
        is_last_hand = bool(is_to_play) and self._finishing.is_set()
        return is_last_hand or self._hands_left <= 0 or self._is_sat_out()

    def _is_sat_out(self) -> bool:
        chair = self._table.chair
        return chair is not None and chair.status == CHAIR_STATUS_SITTING_OUT

    def _count_hand(self) -> None:
        result = self._table.result
        if result is not None and result.hand_id != self._last_hand_id:
            self._last_hand_id = result.hand_id
            if self._table.seat_in(result) is not None:
                self._hands_left -= 1

    async def _decide(self, decision: Decision) -> None:
        table = self._table
        if self._rng.random() < self._behaviour.walk_out_chance:
            self._leaving = self._walked_out = True
            await table.leave()
            return
        move = cardroom_bots.choose(table.observation(), seed=self._rng.getrandbits(32))
        await asyncio.sleep(self._rng.uniform(0, 2 * self._behaviour.think_s))
        try:
            await table.move(move, decision)
        except Refusal as refusal:
            if refusal.reason not in _TOO_LATE:
                raise
            await table.wait_until(lambda table: table.decision != decision)
        else:
            # If the table loses it and asks again, the history has the step twice.
            text = table.game.write_move(move)
            self._history.note_move(
                AckedMove(self._player_id, decision.hand_id, decision.step, text)
            )

    async def _watch(self, updates: Subscription[TableUpdate]) -> None:
        history, moved_s = self._history, time.monotonic()
        # Whatever ends the updates also ends `run`, which reports it.
        with updates, suppress(Refusal, ClientError, DealNotVerified):
            async for update in updates:
                if update.HasField("result"):
                    history.note_result(update.result)
                for event in update.events:
                    if event.HasField("timed_out"):
                        hand_id = update.hand.id or update.result.hand_id
                        history.timeouts.add((hand_id, event.timed_out.seat))
                if not update.snapshot and any(event.HasField("game") for event in update.events):
                    history.note_pause(update.table_id, time.monotonic() - moved_s)
                    moved_s = time.monotonic()


class TournamentSitting(Sitting):
    """Only the tournament takes this player from the table."""

    async def run(self) -> None:
        """It ends as `play_hands` does. The SDK stops watching a table that they are moved from."""
        try:
            await super().run()
        except Closed:
            pass
        except Refusal as refusal:
            if refusal.reason not in TABLE_IS_OVER:
                raise

    def _has_had_enough(self) -> bool:
        return False

    def _is_sat_out(self) -> bool:
        return False
