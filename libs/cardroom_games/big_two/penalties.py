"""What the cards left in a hand cost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardroom_games.payments import differences

WORST_LOSS_STAKES = {"double_payment": 74, "double_count": 115}
_DOUBLED_FROM_CARDS = 10
_TRIPLED_AT_CARDS = 13


class Payment(NamedTuple):
    payer: int
    payee: int
    difference: int
    doubled: bool

    @property
    def stakes(self) -> int:
        return 2 * self.difference if self.doubled else self.difference


def counted_as(cards_left: int, penalty: str) -> int:
    if penalty != "double_count" or cards_left < _DOUBLED_FROM_CARDS:
        return cards_left
    return cards_left * (3 if cards_left == _TRIPLED_AT_CARDS else 2)


def payments(cards_left: Sequence[int], penalty: str) -> Iterator[Payment]:
    for payee, payer, difference in differences([counted_as(left, penalty) for left in cards_left]):
        doubled = penalty == "double_payment" and cards_left[payer] >= _DOUBLED_FROM_CARDS
        yield Payment(payer, payee, difference, doubled)
