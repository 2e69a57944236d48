"""Who sits at the parties' tables of one queue. No I/O, and the time is an argument.

A party is seated whole, and always at a new table. The other chairs go to strangers whose tickets
accept parties, longest wait first, and then to bots. Nothing here is ranked, so a new table ignores
ratings.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cardroom_matchmaking.domain.grouping import (
    SUBSTITUTES,
    Candidate,
    Group,
    QueueRules,
    RunningTable,
    full_table,
    join_running,
    short_table,
)

Unit = tuple[Candidate, ...]  # a whole party, or one player who has none


def group_parties(
    rules: QueueRules, candidates: Sequence[Candidate], tables: Iterable[RunningTable], now_ms: int
) -> list[Group]:
    """The groups that can be seated now. `tables` are the running tables that parties opened."""
    units = sorted(_units(candidates), key=lambda unit: unit[0].created_at_ms)
    strangers = dict.fromkeys(unit for unit in units if _accepts_parties(unit))
    groups: list[Group] = []
    placed: set[Candidate] = set()
    for party in (unit for unit in units if unit[0].party_id and unit[0] not in placed):
        if table := _table_for(rules, party, islice(strangers, 2 * SUBSTITUTES), now_ms):
            groups.append(table)
            placed.update(table.candidates)
            for unit in _units(table.candidates):
                strangers.pop(unit, None)
    alone = [unit[0] for unit in strangers if not unit[0].party_id]
    joinings, _ = join_running(rules, alone, tables, now_ms)
    return groups + joinings


def _units(candidates: Iterable[Candidate]) -> Iterator[Unit]:
    """Leaves out a party that has a member who is absent, or has no ticket."""
    parties = defaultdict(list)
    for candidate in candidates:
        if candidate.party_id:
            parties[candidate.party_id].append(candidate)
        elif candidate.accept_parties:
            yield (candidate,)
    for members in parties.values():
        if all(member.party_size == len(members) for member in members):
            yield tuple(members)


def _accepts_parties(unit: Unit) -> bool:
    return all(candidate.accept_parties for candidate in unit)


def _table_for(
    rules: QueueRules, party: Unit, strangers: Iterable[Unit], now_ms: int
) -> Group | None:
    seated = list(party)
    for unit in strangers:
        if (
            unit != party
            and len(seated) + len(unit) <= rules.target_seats
            and (not unit[0].party_id or _accepts_parties(party))
            and not any(one.is_kept_from(other) for one in unit for other in seated)
        ):
            seated += unit
    if len(seated) == rules.target_seats:
        return full_table(rules, seated)
    if all(now_ms - candidate.created_at_ms < rules.wait_ms for candidate in seated):
        return None
    table = short_table(rules, seated, now_ms)
    return table if table and party[0] in table.candidates else None
