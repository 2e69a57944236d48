"""The ledger's decisions: a state machine that is handed its accounts and its time.

Each operation makes all its checks before its first change, so a refusal moves none of the chips
that it names. A daily top-up that is due is booked all the same.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from functools import cached_property

from cardroom_ledger.domain import checks
from cardroom_ledger.domain.accounts import Hold, House, Wallet
from cardroom_ledger.domain.escrow import Fee, is_followed, is_watched, pooled_fees
from cardroom_ledger.domain.journal import Journal
from cardroom_ledger.domain.orders import ClaimReward, Keyed, Order, Receipt, TopUp
from cardroom_ledger.domain.purchases import Purchase, purchase_key
from cardroom_ledger.domain.rewards import RewardRule, Streak
from cardroom_ledger.domain.shares import flows
from cardroom_ledger.domain.top_ups import TopUpRule, allowance_key
from cardroom_proto.internal.v1.ledger_pb2 import (
    CloseEscrow,
    Fund,
    Grant,
    Operation,
    Outcome,
    PayFee,
    RefundFee,
    Release,
    Settle,
)
from cardroom_proto.operator.v1.ledger_pb2 import AdjustChipsRequest
from cardroom_proto.operator.v1.shop_pb2 import GrantPurchaseRequest, ReversePurchaseRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import wallet_pb2
from cardroom_room.players.shortfalls import stack_too_small, too_few_chips
from cardroom_room.tables.limit import too_many_tables


@dataclass(frozen=True)
class Policy:
    top_up_to_cents: int
    house_games: frozenset[str]
    max_open_holds: int  # for each player
    zone: tzinfo = UTC
    rewards_cents: tuple[int, ...] = ()  # for each day of a streak

    @cached_property
    def top_ups(self) -> TopUpRule:
        return TopUpRule(self.top_up_to_cents, self.zone)

    @cached_property
    def rewards(self) -> RewardRule:
        return RewardRule(self.rewards_cents, self.zone)


@dataclass(slots=True)
class Pages:
    """As much of the ledger as a batch needs: what is missing here does not exist."""

    last_number: int
    last_account: int
    wallets: dict[str, Wallet]
    holds: dict[str, Hold]
    receipts: dict[bytes, Receipt]
    # By wallet, and true only of those that may open one in this batch.
    open_holds: Counter[int] = field(default_factory=Counter)
    # The cents used of each, by `allowance_key`.
    allowances: dict[str, int] = field(default_factory=dict)
    purchases: dict[str, Purchase] = field(default_factory=dict)  # by `purchase_key`
    streaks: dict[str, Streak] = field(default_factory=dict)  # by player
    fees: dict[str, Fee] = field(default_factory=dict)  # by entry
    closed_escrows: set[str] = field(default_factory=set)  # by tournament


class Books:
    def __init__(self, pages: Pages, policy: Policy, now_ms: int) -> None:
        self.journal = Journal(pages.last_number, now_ms)
        self.new_receipts: list[Receipt] = []
        self.changed_allowances: dict[str, int] = {}
        self.changed_purchases: dict[str, Purchase] = {}
        self.changed_streaks: dict[str, Streak] = {}
        self.changed_fees: dict[str, Fee] = {}
        self.closed_escrows: list[str] = []
        self._pages = pages
        self._policy = policy
        self._now_ms = now_ms

    def carry_out(self, order: Order) -> Outcome:
        if isinstance(order, Keyed):
            return self._carry_out_once(order)
        try:
            match order:
                case TopUp():
                    self._top_up(self._pages.wallets.get(order.player_id))
                case ClaimReward():
                    self._reward(order.player_id)
                case GrantPurchaseRequest():
                    self._grant_purchase(order)
                case ReversePurchaseRequest():
                    self._reverse_purchase(order)
        except Refusal as refusal:
            return Outcome(refusal=refusal.to_message())
        return Outcome()

    def _carry_out_once(self, order: Keyed) -> Outcome:
        if receipt := self._pages.receipts.get(order.key_hash):
            if receipt.contents_hash == order.contents_hash:
                return Outcome.FromString(receipt.outcome)
            reused = Refusal(Reason.KEY_REUSED, "This key was used before, for something else.")
            return Outcome(refusal=reused.to_message())
        outcome = Outcome()
        try:
            self._decide(order.request, outcome)
        except Refusal as refusal:
            outcome.refusal.CopyFrom(refusal.to_message())
            if _leaves_key_unused(order):
                return outcome
        receipt = Receipt(
            order.key_hash,
            order.contents_hash,
            outcome.SerializeToString(deterministic=True),
            self.journal.number if _is_hand(order) else 0,
        )
        self._pages.receipts[order.key_hash] = receipt
        self.new_receipts.append(receipt)
        return outcome

    def _decide(self, request: Operation | AdjustChipsRequest, outcome: Outcome) -> None:
        if isinstance(request, AdjustChipsRequest):
            self._adjust(request)
            return
        if not request.key:
            raise invalid("key", "may not be empty")
        match request.WhichOneof("kind"):
            case "grant":
                self._grant(request.grant)
            case "fund":
                self._fund(request.fund, outcome)
            case "settle":
                checks.check_hand(request.key, request.settle)
                (self._void if request.settle.voided else self._settle)(request.settle)
                self._name_debtors(request.settle, outcome)
            case "release":
                self._release(request.release)
            case "pay_fee":
                self._pay_fee(request.pay_fee)
            case "refund_fee":
                self._refund_fee(request.refund_fee)
            case "close_escrow":
                self._close_escrow(request.close_escrow)
            case _:
                raise Refusal(
                    Reason.UNSUPPORTED, "The ledger does not know this kind of operation."
                )

    def _grant(self, grant: Grant) -> None:
        checks.check_grant(grant)
        self.journal.begin().kind = wallet_pb2.STATEMENT_LINE_KIND_GRANT
        self._pay_from(House.GRANTS, self._wallet(grant.player_id), grant.cents)

    def _adjust(self, adjustment: AdjustChipsRequest) -> None:
        wallet = self._known_wallet(adjustment.player_id)
        _require(-adjustment.change_cents, wallet.available_cents, "The debit", wallet.held_cents)
        event = self.journal.begin()
        event.kind = wallet_pb2.STATEMENT_LINE_KIND_ADJUSTMENT
        event.reason = adjustment.reason
        self._pay_from(House.ADJUSTMENTS, wallet, adjustment.change_cents)

    def _grant_purchase(self, grant: GrantPurchaseRequest) -> None:
        key = purchase_key(grant)
        if earlier := self._pages.purchases.get(key):
            if not earlier.player_id:
                problem = "This purchase was reversed before it was granted."
                raise Refusal(Reason.PURCHASE_REVERSED, problem)
            if not earlier.is_as_in(grant):
                problem = "This transaction was granted with another player, amount or product."
                raise Refusal(Reason.KEY_REUSED, problem)
            return
        wallet = self._known_wallet(grant.player_id)
        event = self.journal.begin()
        purchase = Purchase(
            key, self.journal.number, grant.player_id, grant.product_id, grant.cents, self._now_ms
        )
        self._pages.purchases[key] = self.changed_purchases[key] = purchase
        event.kind = wallet_pb2.STATEMENT_LINE_KIND_PURCHASE
        event.purchase.CopyFrom(purchase.as_it_stands())
        self._pay_from(House.PURCHASES, wallet, grant.cents)

    def _reverse_purchase(self, reversal: ReversePurchaseRequest) -> None:
        """Holds are left alone, as a hand in play must be payable. They pay when released."""
        key = purchase_key(reversal)
        purchase = self._pages.purchases.get(key)
        if purchase and purchase.reversed_at_ms:
            return
        event = self.journal.begin()
        if purchase is None:
            purchase = Purchase(key, self.journal.number)  # so that a late grant finds it reversed
        else:
            wallet = self._pages.wallets[purchase.player_id]
            purchase.taken_cents = min(purchase.cents, wallet.available_cents)
            self.journal.post_house(House.REVERSALS, purchase.cents)
            self.journal.post_debt(wallet, purchase.cents - purchase.taken_cents)
            self.journal.post_gain(wallet, None, -purchase.taken_cents)
        purchase.reversed_at_ms, purchase.reason = self._now_ms, reversal.reason
        self._pages.purchases[key] = self.changed_purchases[key] = purchase
        event.kind, event.reason = wallet_pb2.STATEMENT_LINE_KIND_REVERSAL, reversal.reason
        event.purchase.CopyFrom(purchase.as_it_stands())

    def _reward(self, player_id: str) -> None:
        streak = self._pages.streaks.get(player_id) or Streak(player_id)
        if not self._policy.rewards.is_due(streak, self._now_ms):
            return
        wallet = self._known_wallet(player_id)
        self._top_up(wallet)  # first, or the reward would only take its place
        self._policy.rewards.claim(streak, self._now_ms)
        self._pages.streaks[player_id] = self.changed_streaks[player_id] = streak
        event = self.journal.begin()
        event.kind = wallet_pb2.STATEMENT_LINE_KIND_DAILY_REWARD
        event.streak_days = streak.length_days
        self._pay_from(House.REWARDS, wallet, streak.cents)

    def _top_up(self, wallet: Wallet | None) -> None:
        if not (wallet and (due_cents := self._policy.top_ups.due_cents(wallet, self._now_ms))):
            return
        self.journal.changed_wallets[wallet.account] = wallet
        if self._policy.top_ups.claim(wallet, self._now_ms):
            self.journal.begin().kind = wallet_pb2.STATEMENT_LINE_KIND_TOP_UP
            self._pay_from(House.TOP_UPS, wallet, due_cents)

    def _fund(self, fund: Fund, outcome: Outcome) -> None:
        checks.check_fund(fund)
        wallet = self._pages.wallets.get(fund.player_id)
        hold = self._pages.holds.get(fund.hold_id)
        if hold is not None:
            outcome.hold_cents = self._open_hold(fund.hold_id, wallet)[1].cents
        elif wallet and self._pages.open_holds[wallet.account] >= self._policy.max_open_holds:
            raise too_many_tables(self._policy.max_open_holds, "tables for chips")
        self._top_up(wallet)  # due whatever comes of this
        within_reach_cents = outcome.hold_cents + (wallet.available_cents if wallet else 0)
        elsewhere_cents = wallet.held_cents - outcome.hold_cents if wallet else 0
        debt_cents = wallet.debt_cents if wallet else 0
        # Chips at other tables or in escrow count, or one could park them and return with less.
        parked_cents = elsewhere_cents + (wallet.escrow_cents if wallet else 0)
        least_cents = min(fund.left_with_cents, within_reach_cents + parked_cents)
        if fund.target_cents < least_cents and not fund.may_raise_target:
            raise stack_too_small(least_cents, fund.left_with_cents)
        target_cents = max(fund.target_cents, least_cents)
        if target_cents > within_reach_cents:
            raise too_few_chips(
                "This seat", target_cents, within_reach_cents, elsewhere_cents, debt_cents
            )
        wallet = wallet or self._wallet(fund.player_id)
        hold = hold or self._new_hold(fund.hold_id, wallet, fund.table_id, fund.game)
        if target_cents > hold.cents:
            self.journal.move_to_hold(wallet, hold, target_cents - hold.cents)
        outcome.hold_cents = hold.cents

    def _settle(self, hand: Settle) -> None:
        payouts = []
        bots_cents = 0
        for seat in hand.seats:
            cents = seat.payout_cents
            if seat.bot:
                bots_cents += cents
                continue
            wallet, hold = self._open_hold(seat.hold_id, self._pages.wallets.get(seat.player_id))
            _require(-cents, hold.cents, "A seat's loss")
            payouts.append((wallet, hold, cents))
        self._begin_hand(hand, wallet_pb2.STATEMENT_LINE_KIND_HAND)
        for wallet, hold, cents in payouts:
            self.journal.post_gain(wallet, hold, cents)
        self.journal.post_house(House.BOTS, bots_cents)
        self.journal.post_house(House.BANK, hand.house_cents)
        self.journal.post_house(House.COMMISSION, hand.commission_cents)
        if any(wallet.topped_up_day for wallet, _, _ in payouts):
            self._follow_top_ups()

    def _name_debtors(self, hand: Settle, outcome: Outcome) -> None:
        for seat in hand.seats:
            if (wallet := self._pages.wallets.get(seat.player_id)) and wallet.debt_cents:
                outcome.debtor_ids.append(seat.player_id)

    def _follow_top_ups(self) -> None:
        """Count the last event's flows between people, for those who have ever had a top-up."""
        for loser, winner, cents in flows(self.journal.events[-1]):
            if isinstance(loser, str) and isinstance(winner, str):
                self._count_loss(self._pages.wallets[loser], self._pages.wallets[winner], cents)
                self._count_loss(self._pages.wallets[winner], self._pages.wallets[loser], -cents)

    def _count_loss(self, wallet: Wallet, other: Wallet, cents: int) -> None:
        if wallet.topped_up_day:
            key, allowances = allowance_key(wallet, other), self._pages.allowances
            before_cents = allowances.get(key, 0)
            used_cents = self._policy.top_ups.count_loss(wallet, before_cents, cents)
            if used_cents != before_cents:
                allowances[key] = self.changed_allowances[key] = used_cents

    def _void(self, hand: Settle) -> None:
        self._begin_hand(hand, wallet_pb2.STATEMENT_LINE_KIND_VOIDED_HAND)
        for player_id in dict.fromkeys(seat.player_id for seat in hand.seats if not seat.bot):
            if wallet := self._pages.wallets.get(player_id):
                self.journal.post_gain(wallet, None, 0)

    def _release(self, release: Release) -> None:
        checks.check_release(release)
        wallet = self._pages.wallets.get(release.player_id)
        hold = self._pages.holds.get(release.hold_id)
        if hold is None:
            wallet = wallet or self._wallet(release.player_id)
            hold = self._new_hold(release.hold_id, wallet)  # so that a late Fund finds it released
        elif wallet is None or hold.wallet != wallet.account:
            raise _wrong_hold()
        if not hold.released:
            hold.released = True
            self._pages.open_holds[wallet.account] -= 1
        self.journal.changed_holds[hold.account] = hold
        if hold.cents:
            self.journal.move_to_hold(wallet, hold, -hold.cents)
            self.journal.collect_debt(wallet)
        self._top_up(wallet)

    def _pay_fee(self, payment: PayFee) -> None:
        checks.check_payment(payment)
        self._require_open_escrow(payment.tournament_id)
        if earlier := self._fee_of(payment):
            if not earlier.held:
                raise Refusal(Reason.FEE_REFUNDED, "This entry has been refunded.")
            raise Refusal(Reason.KEY_REUSED, "This entry's fee was paid under another key.")
        wallet = self._pages.wallets.get(payment.player_id) or Wallet(0, payment.player_id)
        self._top_up(wallet)  # due whatever comes of this
        if (cents := payment.cents) > wallet.available_cents:
            raise too_few_chips(
                "The entry fee", cents, wallet.available_cents, wallet.held_cents, wallet.debt_cents
            )
        fee = self._new_fee(payment)
        if cents:
            fee.game, fee.cents, fee.held = payment.game, cents, True
            wallet.escrow_cents += cents
            self._pay_from_escrow(fee, wallet_pb2.STATEMENT_LINE_KIND_ENTRY_FEE, wallet, -cents)

    def _refund_fee(self, refund: RefundFee) -> None:
        checks.check_entry(refund)
        fee = self._fee_of(refund) or self._new_fee(refund)  # so that a late fee finds it refunded
        if fee.held and refund.to_house:
            self._stop_holding(fee)
            self.journal.begin().tournament_id = fee.tournament_id
            self.journal.post_house(House.ESCROW, -fee.cents)
            self.journal.post_house(House.FORFEITS, fee.cents)
        elif fee.held:
            self._give_back(fee)

    def _close_escrow(self, closing: CloseEscrow) -> None:
        checks.check_closing(closing)
        self._require_open_escrow(tournament_id := closing.tournament_id)
        fees = self._pages.fees.values()
        held = {
            fee.entry_id: fee for fee in fees if fee.held and fee.tournament_id == tournament_id
        }
        for fee in pooled_fees(closing, held):
            self._stop_holding(held.pop(fee.entry_id))
        for fee in held.values():
            self._give_back(fee)
        for entrant in closing.entrants:
            if cents := entrant.prize_cents:
                wallet = self._wallet(entrant.player_id)
                self._pay_from_escrow(closing, wallet_pb2.STATEMENT_LINE_KIND_PRIZE, wallet, cents)
        self.journal.begin().closed_escrow.CopyFrom(closing)
        self.journal.post_house(House.ADDED_PRIZES, -closing.added_cents)
        self.journal.post_house(House.FORFEITS, closing.house_cents)
        self.journal.post_house(House.ESCROW, closing.added_cents - closing.house_cents)
        self._pages.closed_escrows.add(tournament_id)
        self.closed_escrows.append(tournament_id)
        if is_followed(closing):
            self._follow_top_ups()
            for entrant in closing.entrants if is_watched(closing) else ():
                # By their versions, the chip-dumping detector tells which accounts are new.
                self.journal.note_balance(self._pages.wallets[entrant.player_id])

    def _require_open_escrow(self, tournament_id: str) -> None:
        if tournament_id in self._pages.closed_escrows:
            raise Refusal(Reason.ESCROW_CLOSED, "This tournament's escrow has been paid out.")

    def _fee_of(self, entry: PayFee | RefundFee) -> Fee | None:
        fee = self._pages.fees.get(entry.entry_id)
        if fee and (fee.tournament_id, fee.player_id) != (entry.tournament_id, entry.player_id):
            raise Refusal(Reason.KEY_REUSED, "This entry is another player's or tournament's.")
        return fee

    def _new_fee(self, entry: PayFee | RefundFee) -> Fee:
        fee = Fee(entry.entry_id, entry.tournament_id, entry.player_id)
        self._pages.fees[fee.entry_id] = self.changed_fees[fee.entry_id] = fee
        return fee

    def _stop_holding(self, fee: Fee) -> Wallet:
        fee.held = False
        self.changed_fees[fee.entry_id] = fee
        wallet = self._pages.wallets[fee.player_id]
        wallet.escrow_cents -= fee.cents
        self.journal.changed_wallets[wallet.account] = wallet
        return wallet

    def _give_back(self, fee: Fee) -> None:
        wallet = self._stop_holding(fee)
        self._pay_from_escrow(fee, wallet_pb2.STATEMENT_LINE_KIND_ENTRY_REFUND, wallet, fee.cents)

    def _pay_from_escrow(
        self,
        of: Fee | CloseEscrow,
        kind: wallet_pb2.StatementLineKind.ValueType,
        wallet: Wallet,
        cents: int,
    ) -> None:
        event = self.journal.begin()
        event.kind, event.tournament_id, event.tournament_game = kind, of.tournament_id, of.game
        self._pay_from(House.ESCROW, wallet, cents)

    def _begin_hand(self, hand: Settle, kind: wallet_pb2.StatementLineKind.ValueType) -> None:
        event = self.journal.begin()
        event.kind = kind
        event.hand.CopyFrom(hand)
        event.against_house = hand.game in self._policy.house_games

    def _pay_from(self, account: House, wallet: Wallet, cents: int) -> None:
        self.journal.post_house(account, -cents)
        self.journal.post_gain(wallet, None, cents)
        self.journal.collect_debt(wallet)

    def _open_hold(self, hold_id: str, wallet: Wallet | None) -> tuple[Wallet, Hold]:
        hold = self._pages.holds.get(hold_id)
        if hold is not None and hold.released:
            raise Refusal(Reason.HOLD_RELEASED, "The chips for this sitting have been returned.")
        if hold is None or wallet is None or hold.wallet != wallet.account:
            raise _wrong_hold()
        return wallet, hold

    def _known_wallet(self, player_id: str) -> Wallet:
        if player_id not in self._pages.wallets:
            raise no_such_player(player_id)
        return self._pages.wallets[player_id]

    def _wallet(self, player_id: str) -> Wallet:
        if player_id not in self._pages.wallets:
            wallet = self._pages.wallets[player_id] = Wallet(self._next_account(), player_id)
            self.journal.changed_wallets[wallet.account] = wallet
        return self._pages.wallets[player_id]

    def _new_hold(self, hold_id: str, wallet: Wallet, table_id: str = "", game: str = "") -> Hold:
        hold = Hold(self._next_account(), hold_id, wallet.account, table_id, game)
        self._pages.holds[hold_id] = self.journal.changed_holds[hold.account] = hold
        self._pages.open_holds[wallet.account] += 1
        return hold

    def _next_account(self) -> int:
        self._pages.last_account += 1
        return self._pages.last_account


def no_such_player(player_id: str) -> Refusal:
    return Refusal(Reason.NOT_FOUND, f"The ledger has no such player as {player_id}.")


def _wrong_hold() -> Refusal:
    return Refusal(Reason.WRONG_HOLD, "The player has no such hold.")


def _require(needed_cents: int, present_cents: int, subject: str, elsewhere_cents: int = 0) -> None:
    if needed_cents > present_cents:
        raise too_few_chips(subject, needed_cents, present_cents, elsewhere_cents)


def _leaves_key_unused(refused: Keyed) -> bool:
    """A refused settlement is followed by a void, under the same key."""
    return _is_hand(refused) or (isinstance(refused.request, Operation) and not refused.request.key)


def _is_hand(order: Keyed) -> bool:
    return isinstance(order.request, Operation) and order.request.HasField("settle")
