"""A table on its host, which hands it each input and carries out the effects."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import structlog

from cardroom_proto import encoded
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.play_pb2 import Answer, WatchEnded
from cardroom_table.domain import effects, inputs, views
from cardroom_table.domain.parts.hand import GameFault
from cardroom_table.domain.step import step
from cardroom_table.domain.table import Phase, Table
from cardroom_table.host.audience import Asker, Audience, acceptance, answer_delivery
from cardroom_table.host.bot_runner import BotRunner
from cardroom_table.host.committer import Committer
from cardroom_table.host.link import Client, Delivery, part_with
from cardroom_table.host.metrics import Metrics
from cardroom_table.host.outbox import Outbox
from cardroom_table.host.shard import Shard
from cardroom_table.host.uptime import Uptime
from cardroom_table.host.watchdog import WATCHDOG

T = TypeVar("T")

STALLED_RECHECK_MS = 250
# Timers fire together, since waking costs more than looking: far ones early, and near ones late.
FAR_MS, FAR_GRID_MS = 1_000, 500
NEAR_MS, NEAR_GRID_MS = 50, 20

log = structlog.get_logger()


class TableFailed(Refusal):
    """A step broke off halfway, so the table is being read from the disk again."""


@dataclass(frozen=True, slots=True)
class Facilities:
    """What the host lends to each of its tables."""

    committer: Committer
    outbox: Outbox
    bot_runner: BotRunner
    uptime: Uptime
    metrics: Metrics
    entropy: effects.Entropy
    mask_words: Callable[[str], str]
    on_failure: Callable[["LiveTable", bool], None]  # and whether a player asked for the step


class LiveTable:
    def __init__(self, table: Table, shard: Shard, facilities: Facilities) -> None:
        self.table = table
        self.shard = shard
        self.audience = Audience()
        self._facilities = facilities
        self._clock = facilities.uptime.clock
        self._is_abandoned = False
        self._bettors: dict[str, Asker] = {}  # who wait for the ledger, by player
        self._arrivals: dict[str, asyncio.Future[Refusal | None]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due_ms = 0
        self._wake_ms: int | None = None
        self._changes_seen = facilities.uptime.changes
        self._recoveries_seen = facilities.uptime.recoveries

    @property
    def held(self) -> bool:
        """Once false, whatever this object has queued is dropped, and the disk decides."""
        return self.shard.held and not self._is_abandoned

    def ask(self, input: inputs.Input, asker: Asker | None = None) -> None:
        """A step that somebody wants. Tell them nothing before `stored`, except as its `asker`."""
        self._catch_up()
        try:
            self._step(input, asker, asked=True)
        except GameFault as fault:
            self._report(effects.Report("move_failed", {}, fault))
            raise
        except Refusal:
            raise
        except Exception:
            self.fail(asked=True)
            raise TableFailed(Reason.INTERNAL, "The table failed, and is being reloaded.") from None

    def notify(self, input: inputs.Input) -> None:
        """A step that nobody asked for, and so nobody can be refused."""
        self.notice_conditions()
        if self.held:
            try:
                self._step(input, None, asked=False)
            except Exception:
                self.fail(asked=False)

    def read(self, look: Callable[[Table], T]) -> T:
        """What changes nothing needs no reload if it fails."""
        self._catch_up()
        with WATCHDOG:
            return look(self.table)

    def fail(self, *, asked: bool) -> None:
        """Call it while handling the exception."""
        log.exception("table_failed", table_id=self.table.id)
        self._facilities.on_failure(self, asked)

    def _step(self, input: inputs.Input, asker: Asker | None, *, asked: bool) -> None:
        facilities = self._facilities
        writes: list[effects.Write] = []
        frames: list[Delivery] = []
        rest: list[effects.Effect] = []
        with WATCHDOG:
            for effect in step(self.table, input, self._clock.now_ms(), facilities.entropy):
                # Every move has the first three, and an `isinstance` that fails is slow.
                if type(effect) is effects.Publish:
                    frames += self.audience.publish(effect.update, asker)
                    asker = None
                elif type(effect) is effects.Wake:
                    self._wake_ms = effect.at_ms
                elif type(effect) is effects.AppendMove or isinstance(effect, effects.Write):
                    writes.append(effect)
                elif isinstance(effect, effects.Tell):
                    text = facilities.mask_words(effect.line.text)
                    frames += self.audience.tell(effect.line, text, effect.listeners)
                elif isinstance(effect, effects.AlreadyAccepted) and asker is not None:
                    frames.append(acceptance(asker, effect.sequence))
                    asker = None
                elif isinstance(effect, effects.AnswerLater) and asker is not None:
                    self._bettors[asker[0].player_id], asker = asker, None
                else:
                    rest.append(effect)
        if asker is not None:
            frames.append(acceptance(asker, self.table.sequence))
        if writes or frames:
            facilities.committer.add(self, writes, frames, asked=asked)
        if self.table.phase is Phase.CLOSED and self.audience.watchers:
            self.part_with(self.audience.dismiss())
        self._set_timer(self._wake_ms)
        for effect in rest:
            self._carry_out(effect)

    def _carry_out(self, effect: effects.Effect) -> None:
        """The effects that follow a step's writes and frames."""
        facilities = self._facilities
        match effect:
            case effects.AskBot(_, _, observation):
                found = partial(self._bot_moved, effect)
                facilities.bot_runner.find_move(observation, self.table.policy.bot_level, found)
            case effects.AskLedger():
                facilities.committer.afterwards(partial(facilities.outbox.add, self, effect))
            case effects.SeatAnswered(player_id, refusal) if player_id in self._arrivals:
                self._arrivals.pop(player_id).set_result(refusal)
            case effects.BetAnswered(player_id, refusal) if player_id in self._bettors:
                client, command_id = self._bettors.pop(player_id)
                message = None if refusal is None else refusal.to_message()
                self.answer(client, Answer(command_id=command_id, refusal=message))
                facilities.committer.hurry()
            case effects.ShutOut(player_id, cause):
                self._shut_out(player_id, cause)
            case effects.Report():
                self._report(effect)

    def _shut_out(self, player_id: str, cause: Refusal) -> None:
        clients = self.audience.dismiss_player(player_id)
        ended = WatchEnded(table_id=self.table.id, cause=cause.to_message())
        self.send([(client, encoded.ServerFrame(watch_ended=ended).data, "") for client in clients])
        self.part_with(clients)

    def _report(self, report: effects.Report) -> None:
        log.error(report.event, table_id=self.table.id, exc_info=report.error, **report.details)
        if report.event == "move_failed":
            self._facilities.metrics.moves_failed.inc()

    def _bot_moved(self, asked: effects.AskBot, move: Move | None) -> None:
        self.notify(inputs.BotMoved(asked.player_id, asked.decision, move))

    def _catch_up(self) -> None:
        self.notice_conditions()
        if not self.held:
            raise Refusal(Reason.UNAVAILABLE, "The table is moving to another host.")

    def notice_conditions(self) -> None:
        """Tell the table whatever has happened to its host since the last look."""
        uptime = self._facilities.uptime
        if self._changes_seen == uptime.changes:
            return
        recovered = self._recoveries_seen != uptime.recoveries
        self._changes_seen, self._recoveries_seen = uptime.changes, uptime.recoveries
        before = self.audience.watchers
        after = self.audience.watchers = {c: None for c in before if c.link in uptime.links}
        cut_off = {client.player_id for client in before} - {client.player_id for client in after}
        self.notify(inputs.ConditionsChanged(uptime.conditions(), recovered, cut_off))

    def watch(self, client: Client, last_sequence: int) -> None:
        def add(table: Table) -> list[Delivery]:
            if not table.has_opened:
                raise Refusal(Reason.UNAVAILABLE, "The table is still waiting for its chips.")
            snapshot = partial(views.snapshot, table, self._clock.now_ms(), client.player_id)
            has_chair = client.player_id in table.seats
            return self.audience.add(client, last_sequence, snapshot, has_chair=has_chair)

        self.send(self.read(add))
        # Nothing in this is the player's choice, so a fault in it would come back with every watch.
        self.notify(inputs.Connected(client.player_id))

    def stop_watching(self, client: Client, *, our_fault: bool) -> None:
        watchers = self.audience.watchers
        if client in watchers:
            del watchers[client]
            if all(other.player_id != client.player_id for other in watchers):
                self.notify(inputs.Disconnected(client.player_id, our_fault))

    def send(self, frames: list[Delivery]) -> None:
        """After the frames that are already on their way."""
        self._facilities.committer.add(self, [], frames, asked=False)

    def answer(self, client: Client, answer: Answer) -> None:
        answer.sequence = self.table.sequence
        self.send([answer_delivery(client, answer)])

    def part_with(self, clients: Collection[Client]) -> None:
        """For good, once they have had the frames that are on their way."""
        self._facilities.committer.afterwards(
            lambda: part_with(clients, self.table.id, moved_to=None if self.held else "")
        )

    async def stored(self) -> None:
        """Wait until the table, as it now stands, is on disk."""
        await self._facilities.committer.flushed()
        if not self.held:
            raise Refusal(Reason.UNAVAILABLE, "The table could not be saved just now.")

    def arrival(self, player_id: str) -> asyncio.Future[Refusal | None]:
        """How the ledger answers this player's reservation. Callers share it, so shield it."""
        if player_id not in self._arrivals:
            self._arrivals[player_id] = asyncio.get_running_loop().create_future()
        return self._arrivals[player_id]

    def abandon(self, successor: str = "") -> None:
        """Send the watchers to find the table again."""
        self._is_abandoned = True
        if self._timer is not None:
            self._timer.cancel()
        part_with(self.audience.dismiss(), self.table.id, moved_to=successor)
        for arrival in self._arrivals.values():
            arrival.set_result(Refusal(Reason.UNAVAILABLE, "The table is moving to another host."))
        self._arrivals.clear()

    def _set_timer(self, due_ms: int | None) -> None:
        # A timer that is too early finds nothing to do and sets the next, so most moves set none.
        if due_ms is None or (self._timer is not None and self._timer_due_ms <= due_ms):
            return
        if self._timer is not None:
            self._timer.cancel()
        time_ms = self._clock.now_ms()
        if due_ms - time_ms > FAR_MS:
            due_ms -= due_ms % FAR_GRID_MS
        self._timer_due_ms = due_ms
        if due_ms - time_ms > NEAR_MS:
            due_ms += -due_ms % NEAR_GRID_MS
        delay_s = max(due_ms - time_ms, 0) / 1000
        self._timer = asyncio.get_running_loop().call_later(delay_s, self._time_passed)

    def _time_passed(self) -> None:
        self._timer = None
        if self._facilities.uptime.stalled:
            self._set_timer(self._clock.now_ms() + STALLED_RECHECK_MS)
        elif self._wake_ms is None or self._wake_ms > self._clock.now_ms():
            self._set_timer(self._wake_ms)
        else:
            self.notify(inputs.Tick())
