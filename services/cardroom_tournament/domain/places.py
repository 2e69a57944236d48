"""The order of the entrants."""

from fractions import Fraction
from itertools import groupby

from cardroom_tournament.domain.tournament import Entry, Status, Tournament

# Far below any score, and within the database's integers.
_OUT = -(2**61)
_DISQUALIFIED = -(2**62)


def merit(entry: Entry) -> int:
    """Higher for a better place. The live standings go by this alone."""
    if entry.place:
        return -entry.place
    if entry.status is Status.DISQUALIFIED:
        return _DISQUALIFIED + entry.exit
    if entry.status is Status.OUT:
        return _OUT + entry.exit
    return entry.stack_cents + entry.score  # each format has only one of them


def ranking(tournament: Tournament) -> list[list[Entry]]:
    """The entrants from first to last. Those who tie are together, in their order of entry."""
    entrants = tournament.entrants()
    scores = {entry.number: entry.score for entry in entrants}

    def rank(entry: Entry) -> tuple[int, Fraction, int]:
        mean_met = Fraction(sum(scores[number] for number in entry.met), len(entry.met) or 1)
        return merit(entry), mean_met, entry.hands_won

    return [list(tied) for _, tied in groupby(sorted(entrants, key=rank, reverse=True), key=rank)]
