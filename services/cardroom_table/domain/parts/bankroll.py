"""Where a table's chips come from, and how much each player must have on it."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardroom_games import configs
from cardroom_games.interface import Funding, Game
from cardroom_proto.internal.v1.ledger_pb2 import Fund, Operation, Outcome, Release, Settle
from cardroom_proto.internal.v1.table_host_pb2 import FinishedHand
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_table.domain.effects import AnnounceHand, AskLedger, Context, Urgency
from cardroom_table.domain.parts.policy import ChipSource, Terms
from cardroom_table.domain.parts.seats import Sitting, Status


class Return(NamedTuple):
    """What a player who has lately left must bring back. See the ledger's `Fund`."""

    left_with_cents: int
    may_raise_target: bool


NO_RETURN = Return(0, may_raise_target=False)


class Bankroll(ABC):
    """Moves chips by asking for operations, whose outcomes come back to `rules.funding`.

    A person's chips on the table are their hold. The house funds bots, which have no hold.
    """

    def __init__(
        self,
        table_id: str,
        game: Game,
        controller: str,
        asked_count: int,
        unanswered: Iterable[Operation],
    ) -> None:
        self._table_id = table_id
        self._controller = controller
        self._game = game
        self.asked_count = asked_count  # numbers the operations
        self.unanswered = deque(unanswered)  # the latest of those

    @abstractmethod
    def _ask(self, operation: Operation, urgency: Urgency, context: Context) -> None: ...

    def take_answered(self, number: int) -> Operation | None:
        """None for an answer that was already had. Answers come in order."""
        if self.unanswered and number == self.asked_count - len(self.unanswered):
            return self.unanswered.popleft()
        return None

    def entry_cents(self, terms: Terms, asked_stack_cents: int) -> int:
        """The hold with which a player sits down. Refuses a stack outside the game's limits."""
        stack_cents = configs.stack_cents(self._game, terms.stake_cents, asked_stack_cents)
        return stack_cents or self._needed_cents(terms)

    def return_cents(self, terms: Terms, asked_stack_cents: int, left_with_cents: int) -> int:
        """As `entry_cents`, for one who may have a stack to bring back. The ledger sees to that."""
        if not left_with_cents:
            return self.entry_cents(terms, asked_stack_cents)
        if asked_stack_cents:
            return configs.stack_cents(
                self._game, terms.stake_cents, asked_stack_cents, left_with_cents=left_with_cents
            )
        usual_cents = self.entry_cents(terms, 0)
        # The ledger raises the smallest stack to what they left with, or to all that they have.
        return usual_cents if left_with_cents < usual_cents else self._needed_cents(terms)

    def stack_cents(self, sitting: Sitting) -> int:
        """What others may know of a hold: nothing, unless the game is played from stacks."""
        return sitting.hold_cents if self._game.funding is Funding.STACK else 0

    def stacks_cents(self, sittings: Sequence[Sitting]) -> list[int]:
        return [s.hold_cents for s in sittings] if self._game.funding is Funding.STACK else []

    def covers(self, sitting: Sitting, cents: int) -> bool:
        return sitting.bot or sitting.hold_cents >= cents

    def can_play(self, sitting: Sitting, terms: Terms) -> bool:
        return sitting.hold_cents >= self._needed_cents(terms)

    def buy_in(self, bot: Sitting, terms: Terms) -> None:
        bot.hold_cents = configs.stack_cents(self._game, terms.stake_cents, 0)

    def top_up(self, sitting: Sitting, terms: Terms, stack_cents: int) -> None:
        """Note a wish for a larger stack, which `refill` fulfils."""
        if self._game.funding is not Funding.STACK:
            raise invalid("top_up", f"has no meaning in {self._game.title}, which has no stacks")
        sitting.top_up_cents = self.entry_cents(terms, stack_cents)

    def refill(
        self,
        sittings: Iterable[Sitting],
        terms: Terms,
        least_stack_cents: int,
        last_hand_id: str,
        context: Context,
    ) -> None:
        """Make sure that whoever is dealt in can pay, so that a result can always be settled.

        Neither a bot nor somebody who brought less is dealt in with less than `least_stack_cents`.
        """
        funding, needed_cents = self._game.funding, self._needed_cents(terms)
        for sitting in sittings:
            if (
                sitting.status is not Status.PLAYING
                or sitting.awaits_funds
                or funding is Funding.BET
            ):
                continue
            is_bound = sitting.bot or sitting.is_short_of(least_stack_cents)
            lacks_cents = (
                max(needed_cents, least_stack_cents if is_bound else 0) - sitting.hold_cents
            )
            if sitting.bot:
                if funding is Funding.STACK and lacks_cents > 0:
                    self.buy_in(sitting, terms)
                continue
            if sitting.top_up_cents <= sitting.hold_cents:
                sitting.top_up_cents = 0
            # A deal waits for a top-up, so one who can be dealt in gets only one between hands.
            if sitting.top_up_cents and (
                lacks_cents > 0 or sitting.topped_up_after != last_hand_id
            ):
                self.fund(sitting, sitting.top_up_cents, context)
                sitting.top_up_cents, sitting.topped_up_after = 0, last_hand_id
            elif lacks_cents > 0 and funding is Funding.STACK:
                sitting.status, sitting.shortfall_cents = Status.SITTING_OUT, lacks_cents
            elif lacks_cents > 0:
                self.fund(sitting, needed_cents, context)

    def refill_losers(
        self, settle: Settle, sittings: Sequence[Sitting], terms: Terms, context: Context
    ) -> None:
        """Ask now what `refill` would once this hand is paid, so that one answer serves both."""
        if self._game.funding is not Funding.WORST_LOSS:
            return
        needed_cents = self._needed_cents(terms)
        for sitting, seat in zip(sittings, settle.seats, strict=True):
            is_short = not self.covers(sitting, needed_cents - seat.payout_cents)
            if is_short and sitting.status is Status.PLAYING and not sitting.awaits_funds:
                self.fund(sitting, needed_cents, context)

    def fund(
        self, sitting: Sitting, target_cents: int, context: Context, back: Return = NO_RETURN
    ) -> None:
        """Bring a person's hold up to the target."""
        sitting.awaits_funds = True
        fund = Fund(
            hold_id=sitting.hold_id,
            player_id=sitting.player_id,
            table_id=self._table_id,
            game=self._game.name,
            target_cents=target_cents,
            left_with_cents=back.left_with_cents,
            may_raise_target=back.may_raise_target,
        )
        operation = Operation(key=f"fund:{sitting.hold_id}:{self.asked_count}", fund=fund)
        urgency = Urgency.NOTHING if sitting.pending_bet is None else Urgency.PLAY
        is_arriving = sitting.status is Status.ARRIVING
        self._ask(operation, Urgency.CHAIR if is_arriving else urgency, context)

    def release(self, sitting: Sitting, context: Context) -> None:
        release = Release(hold_id=sitting.hold_id, player_id=sitting.player_id)
        operation = Operation(key=f"release:{sitting.hold_id}", release=release)
        self._ask(operation, Urgency.NOTHING, context)

    def settle(self, settle: Settle, sittings: Sequence[Sitting], context: Context) -> None:
        """A hand's settlement and its void have one key, so only one of them can be booked."""
        self._ask(Operation(key=f"hand:{settle.hand_id}", settle=settle), Urgency.NOTHING, context)

    def _needed_cents(self, terms: Terms) -> int:
        return self._game.needed_cents(terms.stake_cents, terms.options)


class WalletBankroll(Bankroll):
    """Real chips, which the ledger holds."""

    def _ask(self, operation: Operation, urgency: Urgency, context: Context) -> None:
        context.effects.append(AskLedger(self.asked_count, operation, urgency))
        self.asked_count += 1
        self.unanswered.append(operation)


class DemoBankroll(Bankroll):
    """Chips without limit, granted at once."""

    def _ask(self, operation: Operation, urgency: Urgency, context: Context) -> None:
        context.outcomes.append((operation, Outcome(hold_cents=operation.fund.target_cents)))


class ControllerBankroll(DemoBankroll):
    """The stacks that a controller hands out, and takes back. The ledger never sees them.

    In a game without stacks, a hold is a running total and may fall below zero.
    """

    def entry_cents(self, terms: Terms, asked_stack_cents: int) -> int:
        if self._game.funding is Funding.STACK and asked_stack_cents <= 0:
            raise invalid("stack_cents", "must be more than 0")
        return asked_stack_cents

    def covers(self, sitting: Sitting, cents: int) -> bool:
        return True

    def can_play(self, sitting: Sitting, terms: Terms) -> bool:
        return sitting.hold_cents > 0 or self._game.funding is not Funding.STACK

    def top_up(self, sitting: Sitting, terms: Terms, stack_cents: int) -> None:
        raise Refusal(Reason.PERMISSION_DENIED, "No chips can be added at this table.")

    def refill(
        self,
        sittings: Iterable[Sitting],
        terms: Terms,
        least_stack_cents: int,
        last_hand_id: str,
        context: Context,
    ) -> None:
        for sitting in sittings:
            if sitting.seated and not self.can_play(sitting, terms):
                sitting.status = Status.SITTING_OUT

    def settle(self, settle: Settle, sittings: Sequence[Sitting], context: Context) -> None:
        super().settle(settle, sittings, context)
        self.asked_count += 1
        stacks_cents = [
            sitting.hold_cents + seat.payout_cents
            for sitting, seat in zip(sittings, settle.seats, strict=True)
        ]
        hand = FinishedHand(
            number=self.asked_count,
            settle=settle,
            stacks_cents=stacks_cents,
            controller=self._controller,
            absent_ids=[sitting.player_id for sitting in sittings if sitting.absent],
        )
        context.effects.append(AnnounceHand(hand))


BANKROLLS: dict[ChipSource, type[Bankroll]] = {
    ChipSource.WALLETS: WalletBankroll,
    ChipSource.DEMO: DemoBankroll,
    ChipSource.CONTROLLER: ControllerBankroll,
}
