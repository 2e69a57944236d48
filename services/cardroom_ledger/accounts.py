"""The three kinds of account: the house's, a player's wallet, and a hold for one sitting.

They share one series of numbers, which is what postings name.
"""

from dataclasses import dataclass
from enum import IntEnum

from cardroom_proto.v1.wallet_pb2 import Balance
from cardroom_runtime.clock import DAY_MS

FIRST_PLAYER_ACCOUNT = 100  # those below are kept for the house


class House(IntEnum):
    GRANTS = 1
    TOP_UPS = 2
    ADJUSTMENTS = 3
    BOTS = 4
    BANK = 5
    COMMISSION = 6


@dataclass(slots=True)
class Wallet:
    account: int
    player_id: str
    available_cents: int = 0
    held_cents: int = 0  # the sum of the player's holds
    version: int = 0
    topped_up_day: int = 0  # in days since 1970

    def balance(self) -> Balance:
        return Balance(
            available_cents=self.available_cents, held_cents=self.held_cents, version=self.version
        )

    def top_up_due_cents(self, top_up_to_cents: int, now_ms: int) -> int:
        still_awaits_grant = self.version == 0
        if still_awaits_grant or self.topped_up_day >= now_ms // DAY_MS:
            return 0
        return max(0, top_up_to_cents - self.available_cents - self.held_cents)


@dataclass(slots=True)
class Hold:
    account: int
    hold_id: str
    wallet: int
    table_id: str = ""
    game: str = ""
    cents: int = 0
    released: bool = False
