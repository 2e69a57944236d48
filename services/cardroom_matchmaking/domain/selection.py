"""Which groups, of all the queues, to seat in this cycle."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from cardroom_matchmaking.domain.grouping import Candidate, Group, RunningTable, group
from cardroom_matchmaking.domain.party_grouping import group_parties
from cardroom_matchmaking.domain.queues import Queue, rules_of
from cardroom_matchmaking.settings import MatchmakingSettings

# With this many openings put off, a game's tables are taken to be down or full, and likewise for
# joinings. Its other tickets stay in the queue, where they can still be cancelled.
UNANSWERED_BOUND = 3


@dataclass(slots=True)
class Snapshot:
    now_ms: int
    candidates: dict[Queue, list[Candidate]] = field(default_factory=lambda: defaultdict(list))
    tables: dict[Queue, list[RunningTable]] = field(default_factory=dict)
    queued: Counter[str] = field(default_factory=Counter)  # by game, like the next
    seatings: Counter[str] = field(default_factory=Counter)
    unanswered: Counter[tuple[str, bool]] = field(default_factory=Counter)  # and whether they open
    created_at_ms: dict[str, int] = field(default_factory=dict)  # by queued ticket
    no_longer_offered: list[str] = field(default_factory=list)  # the ids of tickets
    any_due: bool = False
    any_lapsed: bool = False


def keep_apart(found: Snapshot, avoided: Mapping[str, frozenset[str]]) -> None:
    """Note which players and tables each waiting player is to be kept from."""
    for candidates in found.candidates.values():
        for index, candidate in enumerate(candidates):
            if candidate.avoids or candidate.player_id in avoided:
                candidates[index] = candidate._replace(
                    avoids=avoided.get(candidate.player_id, frozenset())
                )


def decide(found: Snapshot, settings: MatchmakingSettings) -> list[tuple[Queue, Group]]:
    """The groups to seat now, longest wait first, and no more than each game has calls for."""
    under_way = found.seatings.copy()
    chosen = []
    for queue, each in sorted(_groups(found, settings), key=lambda pair: _oldest_ms(pair[1])):
        if under_way[queue.game] < settings.max_concurrent_seatings:
            under_way[queue.game] += 1
            chosen.append((queue, each))
    return chosen


def _groups(found: Snapshot, settings: MatchmakingSettings) -> Iterator[tuple[Queue, Group]]:
    for queue in found.candidates:
        if found.seatings[queue.game] >= settings.max_concurrent_seatings:
            continue
        for table_queue, each in _groups_of(queue, found, settings):
            if found.unanswered[queue.game, each.table_id is None] < UNANSWERED_BOUND:
                yield table_queue, each


def _groups_of(
    queue: Queue, found: Snapshot, settings: MatchmakingSettings
) -> Iterator[tuple[Queue, Group]]:
    """Parties choose first, since they have fewer strangers to choose from."""
    rules, candidates = rules_of(queue, settings), found.candidates[queue]
    placed: set[str] = set()
    party_tables = found.tables.get(queue.of_parties, ())
    for each in group_parties(rules, candidates, party_tables, found.now_ms):
        placed.update(candidate.ticket_id for candidate in each.candidates)
        yield queue.of_parties, each
    rest = [c for c in candidates if not c.party_id and c.ticket_id not in placed]
    for each in group(rules, rest, found.tables[queue], found.now_ms):
        yield queue, each


def _oldest_ms(each: Group) -> int:
    return min(candidate.created_at_ms for candidate in each.candidates)
