"""No-limit betting: whose turn it is, and what they may put in."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cardroom_games.interface import IllegalMove
from cardroom_proto.reasons import Reason
from cardroom_proto.words import chips


class Action(Enum):
    CHECK = auto()
    CALL = auto()
    FOLD = auto()
    BET = auto()
    RAISE = auto()


@dataclass(slots=True)
class Bettor:
    stack_cents: int
    paid_cents: int  # in the whole hand
    folded: bool = False
    bet_cents: int = 0  # in this round
    last_action: Action | None = None  # in this round

    @property
    def all_cents(self) -> int:
        """The seat's total for this round if it went all in."""
        return self.bet_cents + self.stack_cents

    @property
    def can_bet(self) -> bool:
        return not self.folded and self.stack_cents > 0


class Bets:
    """A hand's chips. The five actions are for the seat whose turn it is."""

    def __init__(self, stacks_cents: Sequence[int], stake_cents: int) -> None:
        self._stake_cents = stake_cents
        self.seats = [
            Bettor(max(stack - stake_cents, 0), paid_cents=min(stack, stake_cents))
            for stack in stacks_cents
        ]
        self.turn: int | None = None  # None when no round is open
        self.highest_cents = 0
        self.full_raise_cents = stake_cents

    @property
    def unfolded(self) -> list[int]:
        return [seat for seat, bettor in enumerate(self.seats) if not bettor.folded]

    def open_round(self, opener: int) -> None:
        """The round is over at once if nobody has a decision to make."""
        self._pass_turn_to(opener)

    def close_round(self) -> None:
        self.highest_cents = 0
        self.full_raise_cents = self._stake_cents
        for bettor in self.seats:
            bettor.bet_cents = 0
            bettor.last_action = None

    def owed_cents(self) -> int:
        return self.highest_cents - self._bettor.bet_cents

    def call_cents(self) -> int:
        """What a call takes: 0 if nothing is owed."""
        return min(self.owed_cents(), self._bettor.stack_cents)

    def all_in_is_a_call(self) -> bool:
        return self._bettor.all_cents <= self.highest_cents

    def raise_range_cents(self) -> tuple[int, int] | None:
        """The least and the most that the seat may raise to, if it may raise."""
        if self._bar_to_raising() or self.all_in_is_a_call():
            return None
        most_cents = self._bettor.all_cents
        return min(self.highest_cents + self.full_raise_cents, most_cents), most_cents

    def check(self) -> None:
        if self.owed_cents():
            owed = chips(self.owed_cents())
            raise IllegalMove(Reason.BET_TO_MATCH, f"You owe {owed}, so you can't check.")
        self._act(Action.CHECK, 0)

    def call(self) -> None:
        if not self.owed_cents():
            raise IllegalMove(Reason.NOTHING_TO_CALL, "There is no bet to call: check instead.")
        self._act(Action.CALL, self.call_cents())

    def fold(self) -> None:
        self._bettor.folded = True
        self._act(Action.FOLD, 0)

    def all_in(self) -> None:
        if self.all_in_is_a_call():
            self.call()
        else:
            self.raise_to(self._bettor.all_cents)

    def raise_to(self, total_cents: int) -> None:
        allowed = self.raise_range_cents()
        if allowed is None or not allowed[0] <= total_cents <= allowed[1]:
            raise self._bar_to_raising() or self._wrong_size(total_cents, allowed)
        action = Action.RAISE if self.highest_cents else Action.BET
        self.full_raise_cents = max(self.full_raise_cents, total_cents - self.highest_cents)
        self.highest_cents = total_cents
        self._act(action, total_cents - self._bettor.bet_cents)

    @property
    def _bettor(self) -> Bettor:
        assert self.turn is not None
        return self.seats[self.turn]

    def _bar_to_raising(self) -> IllegalMove | None:
        bettor = self._bettor
        # A seat that acted and still has chips matched the highest bet of that moment, so what it
        # owes is how far the bet has risen since.
        if bettor.last_action is not None and self.owed_cents() < self.full_raise_cents:
            return IllegalMove(
                Reason.BETTING_NOT_REOPENED,
                "There has been no full raise since you acted, so you can only call or fold.",
            )
        others = (other for other in self.seats if other is not bettor and not other.folded)
        if all(other.all_cents <= self.highest_cents for other in others):
            return IllegalMove(
                Reason.NOBODY_TO_RAISE, "Nobody else has the chips to answer a raise."
            )
        return None

    def _wrong_size(self, total_cents: int, allowed: tuple[int, int] | None) -> IllegalMove:
        if total_cents > self._bettor.all_cents:
            most = chips(self._bettor.all_cents)
            return IllegalMove(Reason.RAISE_OVER_STACK, f"You have only {most} for this round.")
        if allowed is None:
            return IllegalMove(
                Reason.RAISE_TOO_SMALL, "You have too few chips to raise: call or fold."
            )
        return IllegalMove(Reason.RAISE_TOO_SMALL, f"Raise to at least {chips(allowed[0])}.")

    def _act(self, action: Action, added_cents: int) -> None:
        assert self.turn is not None
        bettor = self._bettor
        bettor.stack_cents -= added_cents
        bettor.bet_cents += added_cents
        bettor.paid_cents += added_cents
        bettor.last_action = action
        self._pass_turn_to(self.turn + 1)

    def _pass_turn_to(self, first: int) -> None:
        """Or to the next seat after it that has a decision to make."""
        alone = sum(bettor.can_bet for bettor in self.seats) == 1
        for offset in range(len(self.seats)):
            seat = (first + offset) % len(self.seats)
            bettor = self.seats[seat]
            owes = bettor.bet_cents < self.highest_cents
            if bettor.can_bet and (owes or (bettor.last_action is None and not alone)):
                self.turn = seat
                return
        self.turn = None
