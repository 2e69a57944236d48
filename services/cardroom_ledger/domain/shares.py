"""Who won from whom. A settlement states only each seat's result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardroom_ledger.domain.accounts import House
from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow, LedgerEvent

Party = str | House  # a player's id, or a house account


class Flow(NamedTuple):
    loser: Party
    winner: Party
    cents: int


def flows(event: LedgerEvent) -> Iterator[Flow]:
    """Each winner's gain, shared among the hand's losers in proportion to their losses.

    Every party's flows add up to its result exactly. Commission counts as the bank's. A tournament
    is shared out as a hand is, each result being the prize less the fee.
    """
    if event.HasField("closed_escrow"):
        yield from _shared(_tournament_results(event.closed_escrow))
        return
    hand = event.hand
    results: list[tuple[Party, int]] = [
        (House.BOTS if seat.bot else seat.player_id, seat.payout_cents) for seat in hand.seats
    ]
    if event.against_house:
        for party, cents in results:
            if cents:
                yield (
                    Flow(House.BANK, party, cents) if cents > 0 else Flow(party, House.BANK, -cents)
                )
        return
    results.append((House.BANK, hand.house_cents + hand.commission_cents))
    yield from _shared(results)


def _tournament_results(closing: CloseEscrow) -> list[tuple[Party, int]]:
    return [
        *((each.player_id, each.prize_cents - closing.fee_cents) for each in closing.entrants),
        (House.ADDED_PRIZES, -closing.added_cents),
        (House.FORFEITS, closing.house_cents),
    ]


def _shared(results: Sequence[tuple[Party, int]]) -> Iterator[Flow]:
    losers = [party for party, cents in results if cents < 0]
    unshared = [-cents for _, cents in results if cents < 0]
    for winner, gain_cents in results:
        if gain_cents > 0:
            for index, cents in enumerate(apportion(gain_cents, unshared)):
                if cents:
                    unshared[index] -= cents
                    yield Flow(losers[index], winner, cents)


def apportion(cents: int, claims: Sequence[int]) -> list[int]:
    """In proportion to the claims, and at most each claim. Odd cents go by largest remainder."""
    claimed = sum(claims)
    if cents >= claimed:
        return list(claims)
    shares = [cents * claim // claimed for claim in claims]
    if odd_cents := cents - sum(shares):
        by_remainder = sorted(range(len(claims)), key=lambda i: -(cents * claims[i] % claimed))
        for index in by_remainder[:odd_cents]:
            shares[index] += 1
    return shares
