"""How much of each prize in a tournament reaches the board of tournament winnings."""

from collections import deque
from collections.abc import Iterator, Sequence

from cardroom_leaderboard.counting.aggregate import PRIZES, Column
from cardroom_leaderboard.counting.allowances import Allowance, Winnings, admit, is_owed_by
from cardroom_leaderboard.counting.hands import Person
from cardroom_leaderboard.counting.periods import Moment
from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow


def count_prizes(closing: CloseEscrow, people: Sequence[Person], moment: Moment) -> None:
    """Changes the players, and fills in the winners' entries. A seat is a place in `entrants`.

    Unproven accounts' fees make up the same part of every prize as they do of the pool.
    """
    unproven = {p.number: p.player.probation for p in people if p.player.probation is not None}
    fees = deque((number, closing.fee_cents) for number in unproven)
    unproven_cents = closing.fee_cents * len(unproven)
    pool_cents = closing.fee_cents * len(closing.entrants) + closing.added_cents
    allowance = Allowance(moment.terms.unproven_allowance_cents, bots=0)
    for person in people:
        if not (prize_cents := closing.entrants[person.seat].prize_cents):
            continue
        limited_cents = prize_cents * unproven_cents // pool_cents
        sources = list(_take(fees, limited_cents))
        won = Winnings(prize_cents - limited_cents, from_unproven=sources)
        cents = admit(person.player, moment.day_number, PRIZES, Column.PRIZES_CENTS, won, allowance)
        person.overall.append((Column.PRIZES_CENTS, cents))
        for source, _ in sources:
            if is_owed_by(person.player, source):
                unproven[source].creditors.add(person.number)


def _take(fees: deque[tuple[int, int]], cents: int) -> Iterator[tuple[int, int]]:
    """Whole fees in turn, since a share of each for each winner could be a million shares."""
    while cents:
        source, left_cents = fees.popleft()
        taken_cents = min(cents, left_cents)
        if taken_cents < left_cents:
            fees.appendleft((source, left_cents - taken_cents))
        cents -= taken_cents
        yield source, taken_cents
