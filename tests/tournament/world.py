"""Stand-ins for the tables and the ledger, which fail on any call that breaks a rule."""

from collections import Counter
from dataclasses import dataclass, field

from cardroom_proto.internal.v1.ledger_pb2 import Operation
from cardroom_proto.internal.v1.table_host_pb2 import ControlRequest, FinishedHand, OpenTableRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_tournament.domain.tournament import CallKind

HOUSE = "house"


@dataclass
class FakeTable:
    id: str
    chair_count: int
    bot_count: int
    stake_cents: int
    allowed_hands: int
    stacks: dict = field(default_factory=dict)
    absent: set = field(default_factory=set)
    disqualified: set = field(default_factory=set)
    finished_hands: int = 0
    last_number: int = 0
    closed: bool = False

    @property
    def is_dealing(self):
        return not self.closed and self.finished_hands < self.allowed_hands


class Tables:
    def __init__(self):
        self.by_id = {}
        self.of_player = {}
        self.left_with = {}
        self.moves = Counter()

    def dealing(self):
        return [table for table in self.by_id.values() if table.is_dealing]

    def open(self, request):
        if request.table_id not in self.by_id:
            config = request.config
            table = self.by_id[request.table_id] = FakeTable(
                request.table_id,
                config.chair_count,
                request.bot_count,
                config.stake_cents,
                request.pause_after_hands,
            )
            assert request.founders
            self._seat(table, request.founders)

    def control(self, request):
        table, changes = self.by_id[request.table_id], request.changes
        if request.number <= table.last_number:
            return None if request.number == table.last_number else Refusal(Reason.KEY_REUSED, "")
        if table.closed:
            return Refusal(Reason.TABLE_CLOSED, "")
        table.last_number = request.number
        if request.HasField("close"):
            self.close(table)
        for player_id in changes.unseat_ids:
            assert not table.is_dealing, "somebody was unseated during a hand"
            self._unseat(table, player_id)
        self._seat(table, changes.seat)
        table.disqualified.update(changes.disqualify_ids)
        if changes.HasField("pause"):
            assert changes.pause.after_hand_number == table.finished_hands + 1
            table.allowed_hands = changes.pause.after_hand_number
            table.stake_cents = changes.set_terms.stake_cents
        return None

    def close(self, table):
        table.closed = True
        for player_id in list(table.stacks):
            self._unseat(table, player_id)

    def _seat(self, table, entrants):
        for entrant in entrants:
            player_id = entrant.player_id
            assert player_id not in self.of_player, "somebody is at two tables"
            if entrant.stack_cents or player_id in self.left_with:
                assert entrant.stack_cents == self.left_with.get(player_id, entrant.stack_cents) > 0
            self.moves[player_id] += player_id in self.left_with
            self.of_player[player_id], table.stacks[player_id] = table, entrant.stack_cents
            table.absent.update([player_id] * entrant.absent)
            table.disqualified.update([player_id] * entrant.disqualified)
        assert len(table.stacks) + table.bot_count <= table.chair_count

    def _unseat(self, table, player_id):
        stack_cents = table.stacks.pop(player_id)
        if stack_cents or player_id in self.left_with:
            self.left_with[player_id] = stack_cents
        del self.of_player[player_id]

    def finish_hand(self, table, payouts, *, voided=False):
        """`payouts` is by player, and leaves out those who neither won nor lost."""
        assert table.is_dealing
        assert len(table.stacks) + table.bot_count >= 2
        table.finished_hands += 1
        hand = FinishedHand(number=table.finished_hands, absent_ids=table.absent)
        hand.settle.table_id, hand.settle.stake_cents = table.id, table.stake_cents
        hand.settle.voided = voided
        for player_id in [*table.stacks, *(f"bot-{n}" for n in range(table.bot_count))]:
            cents = payouts.get(player_id, 0)
            hand.settle.seats.add(player_id=player_id, payout_cents=cents, points=cents // 100)
            if table.stacks.get(player_id):
                table.stacks[player_id] += cents
                assert table.stacks[player_id] >= 0
        return hand


class Ledger:
    def __init__(self):
        self.gains = Counter()
        self.escrow = {}  # the player and the fee, by entry
        self.poor = set()
        self.is_closed = False
        self._refunded = set()
        self._receipts = {}

    def apply(self, operation):
        if operation.key not in self._receipts:
            self._receipts[operation.key] = operation, self._decide(operation)
        first, outcome = self._receipts[operation.key]
        assert operation == first, "a key was used for two things"
        return outcome

    def _decide(self, operation):
        match operation.WhichOneof("kind"):
            case "pay_fee":
                return self._pay(operation.pay_fee)
            case "refund_fee":
                refund = operation.refund_fee
                self._refunded.add(refund.entry_id)
                player_id, cents = self.escrow.pop(refund.entry_id, (HOUSE, 0))
                self.gains[HOUSE if refund.to_house else player_id] += cents
                return None
            case "close_escrow":
                return self._close(operation.close_escrow)

    def _pay(self, fee):
        if self.is_closed or fee.entry_id in self._refunded:
            return Refusal(Reason.ESCROW_CLOSED if self.is_closed else Reason.FEE_REFUNDED, "")
        if fee.player_id in self.poor:
            return Refusal(Reason.INSUFFICIENT_CHIPS, "")
        self.escrow[fee.entry_id] = fee.player_id, fee.cents
        self.gains[fee.player_id] -= fee.cents
        return None

    def _close(self, close):
        assert not self.is_closed, "the pool was paid twice"
        if close.fee_cents and any(each.entry_id not in self.escrow for each in close.entrants):
            return Refusal(Reason.ESCROW_MISMATCH, "")
        self.is_closed = True
        pool_cents = close.added_cents
        for entrant in close.entrants:
            pool_cents += self.escrow.pop(entrant.entry_id, (HOUSE, 0))[1]
            self.gains[entrant.player_id] += entrant.prize_cents
        assert pool_cents == close.house_cents + sum(each.prize_cents for each in close.entrants)
        self.gains[HOUSE] += close.house_cents - close.added_cents
        while self.escrow:
            player_id, cents = self.escrow.popitem()[1]
            self.gains[player_id] += cents
        return None


class World:
    def __init__(self):
        self.tables = Tables()
        self.ledger = Ledger()

    def answer(self, call):
        """The final refusal of a call, if there is one."""
        match call.kind:
            case CallKind.OPEN_TABLE:
                return self.tables.open(OpenTableRequest.FromString(call.request))
            case CallKind.CONTROL:
                return self.tables.control(ControlRequest.FromString(call.request))
            case CallKind.LEDGER:
                return self.ledger.apply(Operation.FromString(call.request))
        return None
