"""What a game is to a table, a bot or a replay: its fixed facts, and one hand's state.

A game does no I/O and has no clock or randomness. The same setup and moves give the same hand.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from cardroom_proto import encoded
from cardroom_proto.cards import cards_named
from cardroom_proto.reasons import Reason
from cardroom_proto.v1.game_pb2 import Explanation, GameEvent, Match, Move, PrivateView, PublicView

STAKES_CENTS = (1_000, 2_000, 5_000, 10_000, 20_000, 50_000)

Options = Mapping[str, str]
"""Every option of a game by name. Flags are "true" or "false"."""

Memory = Mapping[str, Any]
"""What a game carries from hand to hand. Tables store it as JSON, and start with an empty one."""


class IllegalMove(Exception):
    """A move that changed nothing."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    values: tuple[str, ...]  # the first is the default
    description: str
    added_later: bool = False
    """It came after the game's first release. At its default, commitments and records omit it."""


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that decides a hand before its first move."""

    seats: int
    deck: tuple[int, ...]
    options: Options
    stake_cents: int = 0
    first: int | None = None
    stacks_cents: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """By seat. The payouts, the house's side and its commission sum to zero."""

    payouts_cents: tuple[int, ...]
    points: tuple[int, ...]
    explanation: Explanation
    house_cents: int = 0
    commission_cents: int = 0


@dataclass(frozen=True, slots=True)
class Observation:
    """All that one seat knows, which is all that a bot is given."""

    game: str
    options: Options
    stake_cents: int
    seat: int
    public: PublicView
    private: PrivateView
    history: Sequence[GameEvent]
    match_totals: Sequence[int] = ()
    """By seat, before this hand, where the hand is part of a match."""


class Hand(ABC):
    """One deal, from its first decision to its result."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.step = 0  # rises with each turn or sealed phase, not with each sealed answer
        self.history: list[GameEvent] = []
        self.result: Result | None = None

    def apply(self, seat: int, move: Move) -> list[GameEvent]:
        """Make a move and return what everyone saw, or raise `IllegalMove` and change nothing."""
        if self.result is not None:
            raise IllegalMove(Reason.HAND_OVER, "The hand is over.")
        if not 0 <= seat < self.setup.seats:
            raise IllegalMove(Reason.NO_SUCH_SEAT, f"There is no seat {seat}.")
        if seat not in self.to_act():
            raise IllegalMove(Reason.NOT_YOUR_TURN, f"Seat {seat} has no move to make now.")
        events = self._apply(seat, move)
        self.history += events
        return events

    @abstractmethod
    def _apply(self, seat: int, move: Move) -> list[GameEvent]:
        """As `apply`, for a seat that is known to be awaited."""

    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """The seats that may move, rising: several in a sealed phase, none at the end."""

    @abstractmethod
    def public_view(self) -> PublicView: ...

    @abstractmethod
    def private_view(self, seat: int) -> PrivateView:
        """The seat's own cards and, if it is to act, what is legal."""

    def encoded_public_view(self) -> encoded.PublicView:
        """What a table sends after every move. An `EncodingHand` makes it directly."""
        return encoded.PublicView(self.public_view())

    def encoded_private_view(self, seat: int) -> encoded.PrivateView:
        return encoded.PrivateView(self.private_view(seat))

    @abstractmethod
    def timeout_move(self, seat: int) -> Move:
        """The legal move that is made for a seat that runs out of time."""

    def legal_moves(self, seat: int) -> Sequence[Move]:
        """All the moves of a seat that is to act. If none are listed, its player types one."""
        return ()

    def shown_cards(self) -> int:
        """The mask of the cards that everyone has seen so far."""
        shown = cards_named(self.public_view())
        for event in self.history:
            shown |= cards_named(event)
        return shown

    def own_cards(self, seat: int) -> int:
        """The mask of the cards that the seat has seen as its own. Shown ones may be left out."""
        return cards_named(self.private_view(seat), in_lists=False)


class Funding(Enum):
    """What a table holds of a player's chips."""

    WORST_LOSS = auto()  # refilled to the worst loss before each deal
    STACK = auto()  # a stack of the player's choosing, which carries over
    BET = auto()  # each bet, as it is placed before the deal


@dataclass(frozen=True, slots=True)
class StackLimits:
    """In stakes."""

    least: int
    usual: int
    most: int
    least_with_bots: int = 0
    """Where the house funds bots, whose play can't beat a shorter stack."""


class Betting(ABC):
    """The bets that a table takes before the deal. They become the hand's first moves."""

    least_cents: int
    most_cents: int

    @abstractmethod
    def view(self, previous_cents: int) -> PrivateView:
        """What a player who has yet to bet sees. `previous_cents` is their last bet, or 0."""

    @abstractmethod
    def amount_cents(self, move: Move) -> int:
        """What a move bets. Raises `IllegalMove` if it is no legal bet."""

    @abstractmethod
    def move(self, cents: int) -> Move: ...


@dataclass(frozen=True, slots=True)
class Preset:
    """A named set of house rules, such as those of a region."""

    name: str
    title: str
    options: Options  # only those that differ from the defaults


class Game(ABC):
    """A game's fixed facts. It has no state of its own."""

    name: str
    title: str
    rules_version = 1  # rises when the same setup and moves would give another hand
    seat_counts: range
    usual_seats: int  # what the matchmaker aims for
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()
    # Left as it is, the room's own stakes apply. It is (0,) where there are bets instead.
    stakes_cents: tuple[int, ...] = STAKES_CENTS
    funding = Funding.WORST_LOSS
    stack_limits: StackLimits | None = None  # with Funding.STACK
    betting: Betting | None = None  # with Funding.BET
    turns_per_decision = 1  # how many turns' time a decision gets
    keeps_cards_hidden = False  # a card that was never shown stays hidden after the hand too
    bot_may_stand_in = True  # otherwise a leaver's hand is finished by timeout moves
    luck_points: float = 10.0  # the standard deviation of a seat's points about the table's mean
    points_per_stake = 1  # so many points above the table's mean win one stake

    @abstractmethod
    def deal(self, setup: Setup) -> Hand:
        """Raises `dealing.SetupError` if the setup lacks something that this game needs."""

    @abstractmethod
    def needed_cents(self, stake_cents: int, options: Options) -> int:
        """The least that a player needs to be dealt in: the worst loss, stack or bet."""

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """A move from a record or a keyboard, less the seat. Raises `IllegalMove`."""

    @abstractmethod
    def write_move(self, move: Move) -> str:
        """A legal move in the record's notation. The same move always gives the same text."""

    @abstractmethod
    def tell_event(self, event: GameEvent, names: Sequence[str]) -> str:
        """An event in words, given each seat's name."""

    @abstractmethod
    def tell_result(self, explanation: Explanation, names: Sequence[str]) -> list[str]:
        """Who paid whom and why, in lines of words."""

    def tell_view(self, view: PublicView | PrivateView, names: Sequence[str]) -> list[str] | None:
        """A view in lines of words. With None, its fields are listed."""
        return None

    def first_seat(
        self, memory: Memory, options: Options, players: Sequence[str], drawn_seat: int
    ) -> int | None:
        """`Setup.first` for the coming hand. `drawn_seat` comes from the shuffle's seed."""
        return None

    def remember(self, memory: Memory, players: Sequence[str], hand: Hand) -> Memory:
        """The memory after a finished hand."""
        return memory

    def forget_standing(self, memory: Memory) -> Memory:
        """The memory without what could end a match, for a table that plays none."""
        return memory

    def match(self, memory: Memory, *, between_hands: bool) -> Match | None:
        """The standing, in a game played as a match. A finished one shows only between hands."""
        return None

    def deciding_cards(self, hand: Hand) -> int:
        """The mask of the cards on which the hand so far depends. A record may hide any other."""
        deciding = hand.shown_cards()
        for seat in () if self.keeps_cards_hidden else range(hand.setup.seats):
            deciding |= hand.own_cards(seat)
        return deciding

    def observe(self, hand: Hand, seat: int) -> Observation:
        return Observation(
            game=self.name,
            options=hand.setup.options,
            stake_cents=hand.setup.stake_cents,
            seat=seat,
            public=hand.public_view(),
            private=hand.private_view(seat),
            history=tuple(hand.history),
        )
