"""When a player who is short of chips gets more.

A top-up is for playing on, and not for passing on. The ledger can't see intent, so it looks at
where top-ups go: each one that ends up with the same few people doubles the wait for the next.
"""

from dataclasses import dataclass
from datetime import tzinfo

from cardroom_ledger.domain.accounts import Wallet
from cardroom_room.days import day_at, start_ms

LONGEST_WAIT_DAYS = 30


@dataclass(frozen=True, slots=True)
class TopUpRule:
    to_cents: int
    zone: tzinfo

    def due_cents(self, wallet: Wallet, now_ms: int) -> int:
        # Fees in escrow count, or a player could enter, take a top-up and withdraw.
        lack_cents = (
            self.to_cents - wallet.available_cents - wallet.held_cents - wallet.escrow_cents
        )
        still_awaits_grant = wallet.version == 0
        if lack_cents <= 0 or still_awaits_grant:
            return 0
        # The two agree unless the zone has changed, and then the later one holds.
        if now_ms < wallet.next_top_up_ms or day_at(now_ms, self.zone) <= wallet.topped_up_day:
            return 0
        return lack_cents

    def claim(self, wallet: Wallet, now_ms: int) -> bool:
        """Use up the top-up that is due, or else put it off because the last was passed on."""
        passed_cents = min(wallet.over_allowance_cents, wallet.lost_to_people_cents, self.to_cents)
        wallet.over_allowance_cents = wallet.lost_to_people_cents = 0
        if passed_cents > 0:
            wallet.passed_on_cents += passed_cents
            doublings = min(wallet.passed_on_cents // self.to_cents, LONGEST_WAIT_DAYS)
            wait_days = min(2**doublings, LONGEST_WAIT_DAYS)
            wallet.next_top_up_ms = start_ms(wallet.topped_up_day + wait_days, self.zone)
            if now_ms < wallet.next_top_up_ms:
                return False
        wallet.topped_up_day = day_at(now_ms, self.zone)
        wallet.next_top_up_ms = start_ms(wallet.topped_up_day + 1, self.zone)
        return True

    def count_loss(self, wallet: Wallet, allowance_used_cents: int, cents: int) -> int:
        """Note a loss to one person, or a win if negative. Returns the allowance now used.

        Up to half a top-up may be lost to each person, so losses that are spread over a room never
        count. A win frees the allowance but earns no more of it, or an accomplice could lend some.
        """
        wallet.lost_to_people_cents += cents
        used_cents = max(0, allowance_used_cents + cents)
        over_cents = max(0, used_cents - self.to_cents // 2)
        wallet.over_allowance_cents += over_cents
        return used_cents - over_cents


def allowance_key(loser: Wallet, winner: Wallet) -> str:
    return f"{loser.account}:{winner.account}"
