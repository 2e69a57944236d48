"""A simulated client that follows its tournament entry from table to table."""

from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from cardroom_loadtest.load.generator.calls import GatewayCalls
from cardroom_loadtest.load.generator.client import SimulatedClient
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.frame_filter import is_balance, plain_sequence
from cardroom_loadtest.load.styles import STYLES
from cardroom_proto.paging import paged
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_proto.v1 import wallet_pb2
from cardroom_proto.v1.hand_pb2 import HAND_PHASE_PLAYING, HAND_PHASE_SHUFFLING, HandResult
from cardroom_proto.v1.play_pb2 import Answer, ClientFrame, Command, ServerFrame
from cardroom_proto.v1.update_pb2 import TableUpdate

_JITTER = 1 / 3  # of the think time


@dataclass(slots=True)
class Stay:
    """An entrant's time at one table."""

    seated_s: float  # when they first saw themselves in its chair
    last_result_s: float | None = None


@dataclass(slots=True)
class Progress:
    """What the entrants have seen between them."""

    hand_ids: set[str] = field(default_factory=set)
    latest_s: float = 0.0  # of any accepted move or finished hand


class Entrant(SimulatedClient):
    wants_news = True

    def __init__(self, context: Context, calls: GatewayCalls, progress: Progress) -> None:
        super().__init__(context, calls)
        self.entry = pb.TournamentEntry()
        self.dealt_in_s: float | None = None
        self.stays: list[Stay] = []
        self._progress = progress
        self._choose = STYLES[context.plan.game].choose
        self._stays_by_table: dict[str, Stay] = {}  # the latest at each
        self._is_arriving = False
        self._decision = ("", 0)
        self._due_s: dict[str, float] = {}  # of the moves not yet answered, by command

    async def enter(self, tournament_id: str) -> None:
        request = pb.EnterTournamentRequest(tournament_id=tournament_id)
        self._follow((await self.call(self.calls.tournaments.EnterTournament, request)).entry)

    async def prize_cents(self) -> int:
        """What the ledger has paid, whatever the tournament says."""
        lines = paged(
            lambda request: self.call(self.calls.wallet.ListStatement, request),
            wallet_pb2.ListStatementRequest(),
            lambda page: page.lines,
        )
        prize = wallet_pb2.STATEMENT_LINE_KIND_PRIZE
        return sum([line.change_cents async for line in lines if line.kind == prize])

    def _resume(self) -> None:
        if self.entry.table_id:
            self._command(self.entry.table_id, Command(watch=Command.Watch()))

    def _give_up(self) -> None:
        self._context.error("an entrant could not reconnect")

    def on_frame(self, data: bytes) -> None:
        if plain_sequence(data) is not None or is_balance(data):
            return
        now_s, frame = monotonic(), ServerFrame.FromString(data)
        match frame.WhichOneof("event"):
            case "update":
                self._on_update(frame.update, now_s)
            case "tournament_entry":
                self._follow(frame.tournament_entry)
            case "catch_up" if self.entry.tournament_id:
                self._context.spawn(self._read_entry())
            case str(event):
                self._on_event(event, frame)
        if frame.HasField("answer"):
            self._on_answer(frame.answer, now_s)

    async def _read_entry(self) -> None:
        request = pb.GetTournamentRequest(tournament_id=self.entry.tournament_id)
        with suppress(Refusal):  # it has been counted
            self._follow((await self.call(self.calls.tournaments.GetTournament, request)).entry)

    def _follow(self, entry: pb.TournamentEntry) -> None:
        if entry.revision < self.entry.revision:
            return
        left_id, self.entry = self.entry.table_id, entry
        if entry.table_id != left_id:
            self._is_arriving = True
            self._resume()
            if left_id:
                self._command(left_id, Command(unwatch=Command.Unwatch()))

    def _on_update(self, update: TableUpdate, now_s: float) -> None:
        you, hand = update.you, update.hand
        if self._is_arriving and update.table_id == self.entry.table_id and update.HasField("you"):
            self._is_arriving = False
            self._stays_by_table[update.table_id] = stay = Stay(now_s)
            self.stays.append(stay)
        if update.HasField("result") and not update.snapshot:
            self._hand_ended(update.result, now_s)
        if self.dealt_in_s is None and hand.phase == HAND_PHASE_PLAYING and you.HasField("seat"):
            self.dealt_in_s = now_s
        if you.HasField("decision"):
            self._decide(update, now_s)
        elif hand.phase == HAND_PHASE_SHUFFLING:
            self._add_entropy(update)
        elif you.missed_turns and update.HasField("table"):
            self._context.error("a turn was missed")

    def _hand_ended(self, result: HandResult, now_s: float) -> None:
        self._progress.hand_ids.add(result.hand_id)
        self._progress.latest_s = now_s
        if (stay := self._stays_by_table.get(result.table_id)) is not None:
            stay.last_result_s = now_s
        if result.voided:
            self._context.error("hand: voided")

    def _decide(self, update: TableUpdate, now_s: float) -> None:
        context, decision = self._context, update.you.decision
        if (key := (decision.hand_id, decision.step)) == self._decision:
            return  # a sealed phase shows it again with each other seat's answer
        self._decision = key
        frame = ClientFrame()
        command = frame.command
        command.id, command.table_id = next(context.command_ids), update.table_id
        command.act.decision.CopyFrom(decision)
        self._choose(update.you.view, command.act.move, context.rng)
        think_s = context.plan.gap_s * context.rng.uniform(1 - _JITTER, 1 + _JITTER)
        self._due_s[command.id] = now_s + think_s
        context.loop.call_later(think_s, self._move, command.id, frame.SerializeToString())

    def _move(self, command_id: str, frame: bytes) -> None:
        self._context.tally.lag_s.append(max(monotonic() - self._due_s[command_id], 0))
        self.submit(command_id, "act", frame)

    def _on_answer(self, answer: Answer, now_s: float) -> None:
        context, command_id = self._context, answer.command_id
        if (sent := self._unanswered.pop(command_id, None)) is None:
            return
        if answer.HasField("refusal"):
            self._on_refusal(command_id, *sent, Refusal.from_message(answer.refusal))
        elif (due_s := self._due_s.pop(command_id, None)) is not None:
            self._progress.latest_s = now_s
            context.tally.moves += 1
            context.tally.answer_s.append(max(now_s - due_s, 0))

    def _on_refusal(self, command_id: str, kind: str, frame: bytes, refusal: Refusal) -> None:
        if kind == "add_entropy" and refusal.reason == Reason.STALE_DECISION:
            return  # they came to the table late in its shuffle
        self._context.refused(kind, refusal)
        if refusal.retryable:
            wait_s = self.calls.hinted_wait_s(refusal)
            self._context.loop.call_later(wait_s, self.submit, command_id, kind, frame)
