"""A simulated client at one table, and what it does with each frame."""

import asyncio
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import TYPE_CHECKING

from google.protobuf.message import Message

from cardroom_loadtest.load.generator.calls import CALL_TIMEOUT_S, GatewayCalls
from cardroom_loadtest.load.generator.client import SimulatedClient
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.frame_filter import is_balance, plain_sequence
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.friends_pb2 import ListFriendsRequest
from cardroom_proto.v1.hand_pb2 import HAND_PHASE_SHUFFLING
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING, Ticket
from cardroom_proto.v1.play_pb2 import (
    Answer,
    ClientFrame,
    Command,
    Query,
    Reply,
    ServerFrame,
)
from cardroom_proto.v1.presence_pb2 import FollowPresence
from cardroom_proto.v1.table_pb2 import CHAIR_STATUS_PLAYING
from cardroom_proto.v1.update_pb2 import TableUpdate, You

if TYPE_CHECKING:
    from cardroom_loadtest.load.generator.table import Table

_FOLLOW = ClientFrame(follow_presence=FollowPresence(enabled=True)).SerializeToString()
# For a decision that comes without a deadline.
_USUAL_TURN_S = 20.0

_read_frame = ServerFrame.FromString
_query_ids = count(1)


class Player(SimulatedClient):
    def __init__(self, context: Context, calls: GatewayCalls) -> None:
        super().__init__(context, calls)
        self.table: Table | None = None
        self.sequence = 0
        self.ticket: asyncio.Future[Ticket] | None = None
        self.awaited_events: tuple[str, ...] = ()  # that this connection has yet to bring
        self._watching: asyncio.Future[None] | None = None
        self._queries: dict[int, tuple[bytes, asyncio.Future[Reply]]] = {}
        self._spectator = False
        self._decision = ("", 0)
        self._topping_up = False

    @property
    def is_watching(self) -> bool:
        return self.connected and all(kind != "watch" for kind, _ in self._unanswered.values())

    def close(self) -> None:
        self.table = None
        if self._watching is not None and not self._watching.done():
            self._watching.set_result(None)  # no answer will be read now
        super().close()

    async def close_when_answered(self) -> None:
        """Or a query that is under way would be counted as lost."""
        if replies := [replied for _, replied in self._queries.values()]:
            await asyncio.wait(replies)
        self.close()

    def _resume(self) -> None:
        self.awaited_events = ()
        if self._context.wants_presence:
            self.awaited_events = ("presence", "catch_up")
            self._send(_FOLLOW)
        if self.table is not None:
            self._ask_to_watch()
        for frame, _ in self._queries.values():
            self._send(frame)

    def _give_up(self) -> None:
        if self.table is not None and not self._spectator:
            self.table.lose("a player could not reconnect")

    async def query(self, method: str, request: Message) -> None:
        """A call over the stream. Raises `Refusal`."""
        number, path = next(_query_ids), f"/cardroom.v1.{method}"
        query = Query(id=number, method=path, request=request.SerializeToString())
        frame = ClientFrame(query=query).SerializeToString()
        replied: asyncio.Future[Reply] = self._context.loop.create_future()
        self._queries[number] = (frame, replied)
        self._send(frame)
        try:
            async with asyncio.timeout(CALL_TIMEOUT_S):
                reply = await replied
        except TimeoutError:
            raise Refusal(Reason.UNAVAILABLE, "A query had no reply.") from None
        finally:
            del self._queries[number]
        if reply.HasField("refusal"):
            raise Refusal.from_message(reply.refusal)

    async def watch(self, table: "Table", *, spectator: bool = False) -> None:
        """Returns once the table's updates are coming. Raises `Refusal`."""
        self.table, self.sequence, self._spectator = table, 0, spectator
        (table.spectators if spectator else table.players).append(self)
        self._watching = self._context.loop.create_future()
        self._ask_to_watch()
        try:
            await asyncio.wait_for(self._watching, self._context.plan.patience_s)
        except TimeoutError:
            self._context.error("watch: unanswered")
            raise Refusal(Reason.UNAVAILABLE, "A table could not be watched.") from None
        finally:
            self._watching = None

    def _ask_to_watch(self) -> None:
        assert self.table is not None
        self._command(self.table.id, Command(watch=Command.Watch(last_sequence=self.sequence)))

    # --- Frames ---

    def on_frame(self, data: bytes) -> None:
        now_s = monotonic()
        if (sequence := plain_sequence(data)) is not None:
            if self.table is not None:
                self._count(self.table, sequence, now_s, is_snapshot=False)
            return
        if is_balance(data):
            return
        frame = _read_frame(data)
        event = frame.WhichOneof("event")
        if event == "update":
            if self.table is not None:
                self._on_update(self.table, frame.update, now_s)
        elif event is not None:
            self._on_event(event, frame)
        if frame.HasField("answer"):
            self._on_answer(frame.answer, now_s)

    def _count(self, table: "Table", sequence: int, now_s: float, *, is_snapshot: bool) -> None:
        if sequence != self.sequence + 1 and not is_snapshot:
            self._context.error("update: out of sequence")
        self.sequence = sequence
        if self._spectator:
            self._context.tally.spectator_updates += 1
            return
        if table.unseen:
            table.note_seen(now_s)
        if table.has_bots:
            table.note_update(now_s)

    def _on_update(self, table: "Table", update: TableUpdate, now_s: float) -> None:
        self._count(table, update.sequence, now_s, is_snapshot=update.snapshot)
        if self._spectator:
            return
        if update.HasField("result"):
            table.hand_ended(update.result, now_s)
        you = update.you
        if you.HasField("decision"):
            self._decide(table, update, you, now_s)
        elif update.hand.phase == HAND_PHASE_SHUFFLING:
            self._add_entropy(update)
        if update.HasField("table"):
            self._check_chair(table, update, you)

    def _decide(self, table: "Table", update: TableUpdate, you: You, now_s: float) -> None:
        decision = you.decision
        if (key := (decision.hand_id, decision.step)) == self._decision:
            return  # a sealed phase shows it again with each other seat's answer
        self._decision = key
        frame = ClientFrame()
        command = frame.command
        command.id = command_id = next(self._context.command_ids)
        command.table_id = table.id
        act = command.act
        act.decision.CopyFrom(decision)
        table.choose(you.view, act.move, self._context.rng)
        deadline_ms = update.hand.turns[0].deadline_ms
        turn_s = (deadline_ms - update.server_time_ms) / 1000 if deadline_ms else _USUAL_TURN_S
        table.offer(self, command_id, frame.SerializeToString(), key[0], now_s, turn_s)

    def _check_chair(self, table: "Table", update: TableUpdate, you: You) -> None:
        chair = update.table.chairs[you.chair]
        stack_cents = table.stack_stakes * update.table.config.stake_cents
        if you.shortfall_cents:
            table.lose(None)
        elif not update.HasField("you") or chair.status != CHAIR_STATUS_PLAYING:
            table.lose("a player lost their chair")
        elif chair.stack_cents >= stack_cents // 2:
            self._topping_up = False
        elif not self._topping_up:
            self._topping_up = True
            self._command(table.id, Command(top_up=Command.TopUp(stack_cents=stack_cents)))

    def _on_event(self, event: str, frame: ServerFrame) -> None:
        if event == "ticket" and frame.ticket.status != TICKET_STATUS_WAITING:
            if self.ticket is not None and not self.ticket.done():
                self.ticket.set_result(frame.ticket)
        elif event == "reply" and (query := self._queries.get(frame.reply.query_id)):
            if not query[1].done():
                query[1].set_result(frame.reply)
        elif event == "watch_ended" and self.table is not None:
            self.table.lose("its updates ended")
        elif event == "presence":
            self._context.tally.presence_updates += 1
        elif event == "catch_up" and not self._spectator:
            self._context.spawn(self._list_friends())
        else:
            super()._on_event(event, frame)
        if event in self.awaited_events:
            self.awaited_events = tuple(each for each in self.awaited_events if each != event)

    async def _list_friends(self) -> None:
        with suppress(Refusal):  # it has been counted
            await self.call(self.calls.friends.ListFriends, ListFriendsRequest())

    def _on_answer(self, answer: Answer, now_s: float) -> None:
        command_id = answer.command_id
        if (sent := self._unanswered.pop(command_id, None)) is None or self.table is None:
            return
        if answer.HasField("refusal"):
            self._on_refusal(self.table, command_id, *sent, Refusal.from_message(answer.refusal))
        elif sent[0] == "act":
            self.table.accepted(answer.sequence, now_s)
        elif sent[0] == "watch" and self._watching is not None and not self._watching.done():
            self._watching.set_result(None)

    def _on_refusal(
        self, table: "Table", command_id: str, kind: str, frame: bytes, refusal: Refusal
    ) -> None:
        if refusal.reason == Reason.INSUFFICIENT_CHIPS:
            table.lose(None)
            return
        if kind == "add_entropy" and refusal.reason == Reason.STALE_DECISION:
            # This happens after a reconnect, and the deal goes on without it.
            self._context.tally.late_entropy += 1
            return
        self._context.refused(kind, refusal)
        if refusal.retryable:
            wait_s = self.calls.hinted_wait_s(refusal)
            self._context.loop.call_later(wait_s, self.submit, command_id, kind, frame)
        elif kind == "act":
            table.refused()
        elif kind == "watch" and self._watching is not None and not self._watching.done():
            self._watching.set_exception(refusal)
        elif kind == "watch" and not self._spectator:
            table.lose("it could not be watched again")
