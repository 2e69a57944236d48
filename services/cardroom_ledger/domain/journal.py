"""The transfers of one batch, as they are made: postings, events, and the accounts they changed."""

from collections import Counter

from cardroom_ledger.domain.accounts import Hold, House, Wallet
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.v1.wallet_pb2 import STATEMENT_LINE_KIND_DEBT_PAYMENT

# The transfer's number, the account, the cents, and the wallet whose statement shows it, if any.
Posting = tuple[int, int, int, int | None]


class Journal:
    """Every change to a balance goes through here, so that none is without its posting."""

    def __init__(self, last_number: int, now_ms: int) -> None:
        self.events: list[LedgerEvent] = []
        self.postings: list[Posting] = []
        self.changed_wallets: dict[int, Wallet] = {}
        self.changed_holds: dict[int, Hold] = {}
        self.house_paid_cents: Counter[House] = Counter()
        self.house_taken_cents: Counter[House] = Counter()
        self.number = last_number
        self.now_ms = now_ms

    def begin(self) -> LedgerEvent:
        """Start the next transfer. Its postings must sum to zero."""
        self.number += 1
        self.events.append(LedgerEvent(booked_at_ms=self.now_ms))
        return self.events[-1]

    def post_house(self, account: House, cents: int) -> None:
        if cents:
            (self.house_taken_cents if cents > 0 else self.house_paid_cents)[account] += abs(cents)
            self.postings.append((self.number, account.value, cents, None))

    def post_gain(self, wallet: Wallet, hold: Hold | None, cents: int) -> None:
        """Chips won or lost, in the hold or else in the wallet: a line of the statement."""
        if hold is None:
            wallet.available_cents += cents
            self.events[-1].change_cents += cents
        else:
            self._change_hold(wallet, hold, cents)
        self.postings.append((self.number, (hold or wallet).account, cents, wallet.account))
        self.note_balance(wallet)

    def move_to_hold(self, wallet: Wallet, hold: Hold, cents: int) -> None:
        """A whole transfer between a player's own accounts. Negative cents come back."""
        self.begin()
        wallet.available_cents -= cents
        self._change_hold(wallet, hold, cents)
        self.postings.append((self.number, wallet.account, -cents, None))
        self.postings.append((self.number, hold.account, cents, None))
        self.note_balance(wallet)

    def post_debt(self, wallet: Wallet, cents: int) -> None:
        """What the player owes grows, or shrinks if negative. Post their line after it."""
        wallet.debt_cents += cents
        self.post_house(House.DEBTS, -cents)

    def collect_debt(self, wallet: Wallet) -> None:
        """A whole transfer, if any is due. It follows each one that puts chips in a wallet."""
        if cents := min(wallet.debt_cents, wallet.available_cents):
            self.begin().kind = STATEMENT_LINE_KIND_DEBT_PAYMENT
            self.post_debt(wallet, -cents)
            self.post_gain(wallet, None, -cents)

    def note_balance(self, wallet: Wallet) -> None:
        wallet.version += 1
        self.changed_wallets[wallet.account] = wallet
        noted = self.events[-1].balances.add()
        noted.player_id = wallet.player_id
        balance = noted.balance
        balance.available_cents = wallet.available_cents
        balance.held_cents = wallet.held_cents
        balance.version = wallet.version
        balance.debt_cents = wallet.debt_cents

    def _change_hold(self, wallet: Wallet, hold: Hold, cents: int) -> None:
        hold.cents += cents
        wallet.held_cents += cents
        self.changed_holds[hold.account] = hold
