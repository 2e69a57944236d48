"""Who sits with whom in a round: players with near scores who have not met."""

from collections.abc import Sequence
from itertools import islice

from cardroom_tournament.domain.tournament import Entry

# To avoid a second meeting, a player goes at most this many tables up or down at a time.
REACH = 3

_OFFSETS = [sign * distance for distance in range(1, REACH + 1) for sign in (1, -1)]


def group(ranked: Sequence[Entry], chairs: int) -> list[list[Entry]]:
    """The tables from the highest down, given the players from the best down."""
    players = iter(ranked)
    tables = [list(islice(players, size)) for size in _sizes(len(ranked), chairs)]
    unsettled = set(range(len(tables)))
    while unsettled:  # it ends, since each swap leaves fewer repeats
        index = min(unsettled)
        if (other := _swap_away_a_repeat(tables, index)) is None:
            unsettled.remove(index)
        else:
            unsettled.add(other)
    return tables


def _sizes(player_count: int, chairs: int) -> list[int]:
    """The spare chairs are spread over the lowest tables."""
    table_count = -(-player_count // chairs)
    size, larger_count = divmod(player_count, table_count)
    return [size + (index < larger_count) for index in range(table_count)]


def _swap_away_a_repeat(tables: list[list[Entry]], index: int) -> int | None:
    """Makes the nearest swap that helps, and returns the other table."""
    here = tables[index]
    repeaters = [chair for chair, entry in enumerate(here) if _known(entry, here, chair)]
    for other in (index + offset for offset in _OFFSETS if 0 <= index + offset < len(tables)):
        there = tables[other]
        for chair in reversed(repeaters) if other > index else repeaters:
            for other_chair in sorted(range(len(there)), reverse=other < index):
                ours, theirs = here[chair], there[other_chair]
                before = _known(ours, here, chair) + _known(theirs, there, other_chair)
                after = _known(ours, there, other_chair) + _known(theirs, here, chair)
                if after < before:
                    here[chair], there[other_chair] = theirs, ours
                    return other
    return None


def _known(entry: Entry, table: list[Entry], chair: int) -> int:
    """How many at the table the player would meet again, sitting in this chair."""
    return sum(other.number in entry.met for index, other in enumerate(table) if index != chair)
