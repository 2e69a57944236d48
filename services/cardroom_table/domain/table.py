"""A table: its parts, its phase, and the questions that take several parts to answer."""

from dataclasses import dataclass, field
from enum import Enum, auto

from msgspec import Struct

from cardroom_games import configs
from cardroom_games.interface import Game, Memory
from cardroom_proto import encoded
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import update_pb2
from cardroom_proto.v1.game_pb2 import Match
from cardroom_room.tables.ids import no_such_table
from cardroom_table.domain.inputs import Conditions
from cardroom_table.domain.parts.attendance import Attendance
from cardroom_table.domain.parts.bankroll import Bankroll
from cardroom_table.domain.parts.chat import Chat
from cardroom_table.domain.parts.clock import Clock
from cardroom_table.domain.parts.departures import Departures
from cardroom_table.domain.parts.hand import OpenHand
from cardroom_table.domain.parts.ownership import Ownership
from cardroom_table.domain.parts.policy import ChipSource, TablePolicy, Terms
from cardroom_table.domain.parts.results import Results
from cardroom_table.domain.parts.seats import Seats, Sitting
from cardroom_table.domain.parts.totals import Totals
from cardroom_table.settings import TableSettings


class Phase(Enum):
    OPENING = auto()  # the founders' chips have been asked for
    BETWEEN_HANDS = auto()
    BETTING = auto()  # only in a game that takes bets before the deal
    SHUFFLING = auto()  # the seed is committed to, and the players may add entropy
    PLAYING = auto()
    SETTLING = auto()  # the ledger has yet to confirm the last hand
    CLOSED = auto()


class Rejection(Struct):
    """Why a table never opened."""

    reason: str
    message: str
    metadata: dict[str, str]


class ControlCall(Struct):
    """The controller's latest call, kept so that a repeat gets the same answer."""

    number: int
    fingerprint: str
    stacks_cents: list[int] = []  # of those whom it unseated


class Viewer(Struct, frozen=True, gc=False):
    player_id: str
    seat: int | None  # in the hand
    is_asked: bool  # rather than moved for
    you: encoded.You  # without its view and decision


class Layout(Struct, frozen=True, gc=False):
    """What viewers see of the stored state, which a plain move doesn't change."""

    table: encoded.Table
    listing: encoded.Table  # the same without stacks and totals
    hand: encoded.Hand | None  # without its turns and view
    viewers: tuple[Viewer, ...]


Turns = dict[str, tuple[Sitting, int]]
"""Who has a decision to make, by player, with the seat that the decision names."""


@dataclass(slots=True, eq=False, kw_only=True)
class Table:
    id: str
    game: Game
    policy: TablePolicy
    created_at_ms: int
    fingerprint: str  # of the request that opened it
    settings: TableSettings
    conditions: Conditions

    phase: Phase
    terms: Terms  # of the next hand
    rejection: Rejection | None
    closing: bool  # it closes once the hand under way has been paid
    deals_left: int | None  # before the pause that the controller has asked for
    last_control: ControlCall | None

    seats: Seats
    bankroll: Bankroll
    hand: OpenHand | None
    results: Results
    chat: Chat
    departures: Departures
    ownership: Ownership
    totals: Totals
    clock: Clock = field(default_factory=Clock)
    attendance: Attendance = field(default_factory=Attendance)

    turns: Turns = field(default_factory=dict)  # as the last step left them
    bots_asked: set[str] = field(default_factory=set)  # by the player whose move they are finding

    # What `step` last saved and published, to compare each change with.
    sequence: int
    saved: bytes = b""
    layout: Layout | None = None
    shown_turns: tuple[list[encoded.Turn], str | None] = field(default_factory=lambda: ([], None))

    @property
    def rules(self) -> Game:
        """The game, under the version of its rules that the hand under way was dealt with."""
        return self.game if self.hand is None else self.hand.rules

    @property
    def has_opened(self) -> bool:
        return self.phase is not Phase.OPENING and self.rejection is None

    @property
    def is_done(self) -> bool:
        return self.phase is Phase.CLOSED and not self.bankroll.unanswered

    @property
    def may_deal(self) -> bool:
        in_maintenance = self.conditions.maintenance_notice is not None
        return not (in_maintenance or self.closing or self.deals_left == 0)

    @property
    def least_stack_with_bots_cents(self) -> int:
        """What a stack needs once a bot sits here. It is 0 unless the house would fund that bot."""
        if self.policy.chips is not ChipSource.WALLETS:
            return 0
        return configs.least_stack_with_bots_cents(self.game, self.terms.stake_cents)

    @property
    def least_stack_cents(self) -> int:
        """What the bots that sit here now ask of a stack, or 0."""
        least_cents = self.least_stack_with_bots_cents
        return least_cents if least_cents and self.seats.bots() else 0

    def can_play(self, sitting: Sitting) -> bool:
        is_short = sitting.is_short_of(self.least_stack_cents)
        return not is_short and self.bankroll.can_play(sitting, self.terms)

    def match(self, memory: Memory, *, between_hands: bool) -> Match | None:
        if not self.policy.plays_matches:
            return None
        return self.rules.match(memory, between_hands=between_hands)

    def wall_ms(self, steady_ms: int) -> int:
        return steady_ms + self.conditions.clock_step_ms

    def has_stake(self, sitting: Sitting) -> bool:
        """Whether a hand that is not yet paid involves this sitting."""
        player_id, hand = sitting.player_id, self.hand
        if hand is not None:
            has_bet = bool(sitting.pending_bet or hand.bets_cents.get(player_id))
            return has_bet or player_id in hand.players
        return self.phase is Phase.SETTLING and player_id in self.results.last_players()

    def left_with_cents(self, player_id: str, now_ms: int) -> int:
        """The stack that a player who has no chair must bring back, or 0."""
        if player_id in self.seats:
            return 0
        return self.departures.stack_cents(player_id, self.wall_ms(now_ms))

    def leave_cause(self, sitting: Sitting) -> update_pb2.LeaveCause.ValueType:
        """Why somebody who is leaving or away is to give up their chair."""
        timed_out = sitting.timeouts >= self.settings.timeouts_to_leave
        return update_pb2.LEAVE_CAUSE_TIMEOUTS if timed_out else update_pb2.LEAVE_CAUSE_ASKED

    def deadline_ms(self, sitting: Sitting) -> int | None:
        return None if sitting.automatic else self.clock.deadlines_ms.get(sitting.player_id)

    def named_players(self) -> set[str]:
        """The people whose names the table shows or holds."""
        seated = (sitting.player_id for sitting in self.seats.people())
        return {*seated, *self.seats.leavers_names, *self.results.leavers, *self.totals.people()}

    def check_admits(self, player_id: str) -> None:
        """Somebody who was removed is admitted until the hand that they are in has been paid."""
        is_guest = self.policy.public or player_id in self.seats or player_id in self.seats.invited
        if not (self.has_opened and is_guest):
            self.check_not_removed(player_id)
            raise no_such_table()

    def check_not_removed(self, player_id: str) -> None:
        if player_id in self.ownership.removed_ids:
            raise Refusal(Reason.REMOVED_FROM_TABLE, "The table's owner has removed you.")

    def check_may_watch(self, player_id: str) -> None:
        self.check_admits(player_id)
        if self.ownership.spectators_off and player_id not in self.seats:
            raise Refusal(Reason.SPECTATORS_OFF, "The table's owner allows no spectators.")

    def check_not_locked(self) -> None:
        if self.ownership.locked:
            raise Refusal(Reason.TABLE_LOCKED, "The table's owner has locked it.")

    def check_open(self) -> None:
        if self.phase is Phase.CLOSED or self.closing:
            raise Refusal(Reason.TABLE_CLOSED, "The table has closed.")
