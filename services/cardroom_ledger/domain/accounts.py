"""The three kinds of account: the house's, a player's wallet, and a hold for one sitting.

They share one series of numbers, which is what postings name.
"""

from dataclasses import dataclass
from enum import IntEnum

from cardroom_proto.v1.wallet_pb2 import Balance

FIRST_PLAYER_ACCOUNT = 100  # those below are kept for the house


class House(IntEnum):
    GRANTS = 1
    TOP_UPS = 2
    ADJUSTMENTS = 3
    BOTS = 4
    BANK = 5
    COMMISSION = 6
    ANNULMENTS = 7  # taken from winners, and not yet paid to losers
    PURCHASES = 8
    REVERSALS = 9
    DEBTS = 10  # lends what a reversal could not take, so it is minus what players owe
    REWARDS = 11
    ESCROW = 12  # entry fees that have been neither refunded nor paid out as prizes
    ADDED_PRIZES = 13
    FORFEITS = 14  # refunds and prizes that nobody is left to take


@dataclass(slots=True)
class Wallet:
    account: int
    player_id: str
    available_cents: int = 0
    held_cents: int = 0  # the sum of the player's holds
    version: int = 0
    topped_up_day: int = 0  # the room's date, in days since 1970
    next_top_up_ms: int = 0
    lost_to_people_cents: int = 0  # net, since the last top-up
    over_allowance_cents: int = 0  # since the last top-up
    passed_on_cents: int = 0  # of all the top-ups before it
    debt_cents: int = 0  # while there is any, nothing is available
    escrow_cents: int = 0  # the player's fees in escrow, which are no part of their balance

    def balance(self) -> Balance:
        return Balance(
            available_cents=self.available_cents,
            held_cents=self.held_cents,
            version=self.version,
            debt_cents=self.debt_cents,
        )


@dataclass(slots=True)
class Hold:
    account: int
    hold_id: str
    wallet: int
    table_id: str = ""
    game: str = ""
    cents: int = 0
    released: bool = False
