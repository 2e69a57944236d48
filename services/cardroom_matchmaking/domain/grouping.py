"""Who in one queue sits with whom. No I/O, and the time is an argument.

People meet people first. In order, a ticket gets: a chair at a running table, first at one that is
too short to deal; a new table full of people; or, once it has waited long enough, a table with
whoever else is there, and bots. Two players whom a block keeps apart never share a table.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from sortedcontainers import SortedList

NEIGHBOURS = 8  # on each side of a short table's rating; a bound on the work for each
SUBSTITUTES = 32  # likewise, on each side of a candidate whose nearest are kept apart


@dataclass(frozen=True, slots=True)
class QueueRules:
    """The rules of one queue."""

    target_seats: int
    fewest_seats: int
    bots_allowed: bool
    wait_ms: int
    window: int
    window_per_s: int

    def widest_spread(self, waited_ms: int) -> float:
        """In the end any person will do, since the alternative is a bot or no game."""
        if waited_ms >= self.wait_ms:
            return math.inf
        return self.window + self.window_per_s * max(waited_ms, 0) / 1000


class Candidate(NamedTuple):
    """A ticket whose player is present. They sort by rating, then by age."""

    rating: int
    created_at_ms: int
    ticket_id: str
    decline_bots: bool
    player_id: str = ""
    avoids: frozenset[str] = frozenset()  # the ids of players, and of the tables where they are
    accept_parties: bool = False
    party_id: str = ""
    party_size: int = 0  # 0 until every member has a ticket

    def is_kept_from(self, other: "Candidate") -> bool:
        return other.player_id in self.avoids or self.player_id in other.avoids


@dataclass(frozen=True, slots=True)
class RunningTable:
    id: str
    rating: int
    people: int
    bots: int  # those that nobody is yet waiting to replace
    empty: int
    newcomers: tuple[Candidate, ...] = ()  # those sent to it in this cycle

    def lacks(self, rules: QueueRules) -> int:
        """How many more players it needs before it can deal."""
        return rules.fewest_seats - self.people - self.bots

    def suits(self, candidate: Candidate) -> bool:
        return self.id not in candidate.avoids and not any(
            map(candidate.is_kept_from, self.newcomers)
        )

    def with_newcomer(self, candidate: Candidate | None = None) -> "RunningTable":
        newcomers = self.newcomers if candidate is None else (*self.newcomers, candidate)
        empty, bots = (self.empty - 1, self.bots) if self.empty else (0, max(self.bots - 1, 0))
        return replace(self, people=self.people + 1, empty=empty, bots=bots, newcomers=newcomers)


@dataclass(frozen=True, slots=True)
class Group:
    """Players to be seated together: at a new table, or one of them at a running table."""

    candidates: tuple[Candidate, ...]
    table_id: str | None = None
    bot_count: int = 0
    fill_to: int = 0


def group(
    rules: QueueRules, candidates: Iterable[Candidate], tables: Iterable[RunningTable], now_ms: int
) -> list[Group]:
    """The groups that can be seated now. The longest wait chooses first, by its own window."""
    groups, unplaced = join_running(rules, candidates, tables, now_ms)
    by_rating = SortedList(unplaced)
    groups += _full_tables(rules, unplaced, by_rating, now_ms)
    groups += _short_tables(rules, list(by_rating), now_ms)
    return groups


def join_running(
    rules: QueueRules, candidates: Iterable[Candidate], tables: Iterable[RunningTable], now_ms: int
) -> tuple[list[Group], list[Candidate]]:
    """Those who get chairs at these tables, and the rest, longest wait first."""
    by_rating, running = SortedList(candidates), {table.id: table for table in tables}
    groups, unplaced = list(_completions(rules, by_rating, running, now_ms)), []
    vacancies = _Vacancies(table for table in running.values() if table.lacks(rules) <= 0)
    for candidate in sorted(by_rating, key=lambda candidate: candidate.created_at_ms):
        if table_id := vacancies.take(
            candidate, rules.widest_spread(now_ms - candidate.created_at_ms)
        ):
            groups.append(Group((candidate,), table_id))
        else:
            unplaced.append(candidate)
    return groups, unplaced


def _company(willing: Iterable[Candidate], size: int) -> list[Candidate]:
    """The first who may all sit together, up to this many."""
    company: list[Candidate] = []
    for candidate in willing:
        if len(company) < size and not any(map(candidate.is_kept_from, company)):
            company.append(candidate)
    return company


def _completions(
    rules: QueueRules,
    by_rating: SortedList[Candidate],
    running: dict[str, RunningTable],
    now_ms: int,
) -> Iterator[Group]:
    """A table that can't deal gets all whom it lacks, or nobody, lest they only wait there.

    Moves those whom it places from `by_rating` to their table in `running`.
    """
    short = (table for table in running.values() if 0 < table.lacks(rules) <= table.empty)
    for table in sorted(short, key=lambda table: table.lacks(rules)):
        place = by_rating.bisect_left(Candidate(table.rating, 0, "", False))
        near = by_rating[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS]
        willing = [
            candidate
            for candidate in sorted(near, key=lambda candidate: candidate.created_at_ms)
            if table.suits(candidate)
            and not (candidate.decline_bots and table.bots)
            and abs(candidate.rating - table.rating)
            <= rules.widest_spread(now_ms - candidate.created_at_ms)
        ]
        if len(company := _company(willing, table.lacks(rules))) == table.lacks(rules):
            for candidate in company:
                by_rating.remove(candidate)
                running[table.id] = running[table.id].with_newcomer(candidate)
                yield Group((candidate,), table.id)


def _full_tables(
    rules: QueueRules,
    oldest_first: Sequence[Candidate],
    by_rating: SortedList[Candidate],
    now_ms: int,
) -> Iterator[Group]:
    """Takes those whom it groups out of `by_rating`."""
    size = rules.target_seats
    grouped: set[Candidate] = set()
    for candidate in oldest_first:
        if len(by_rating) < size:
            return
        if candidate in grouped:
            continue
        place = by_rating.bisect_left(candidate)
        near = by_rating[max(place - size + 1, 0) : place + size]
        runs = (near[start : start + size] for start in range(len(near) - size + 1))
        closest = min(runs, key=_spread)
        if any(member.avoids for member in closest) and len(_company(closest, size)) < size:
            closest = _nearest_company(candidate, by_rating, size)
        widest_spread = rules.widest_spread(now_ms - candidate.created_at_ms)
        if len(closest) == size and _spread(closest) <= widest_spread:
            grouped.update(closest)
            for member in closest:
                by_rating.remove(member)
            yield full_table(rules, closest)


def full_table(rules: QueueRules, people: Sequence[Candidate]) -> Group:
    refills = rules.bots_allowed and not any(member.decline_bots for member in people)
    return Group(tuple(people), fill_to=rules.target_seats if refills else 0)


def _nearest_company(
    candidate: Candidate, by_rating: SortedList[Candidate], size: int
) -> list[Candidate]:
    place = by_rating.bisect_left(candidate)
    near = by_rating[max(place - SUBSTITUTES, 0) : place + SUBSTITUTES + 1]
    near.sort(key=lambda other: (other != candidate, abs(other.rating - candidate.rating)))
    return sorted(_company(near, size))


def _spread(by_rating: Sequence[Candidate]) -> int:
    return by_rating[-1].rating - by_rating[0].rating


def _short_tables(rules: QueueRules, rest: Sequence[Candidate], now_ms: int) -> Iterator[Group]:
    """One table takes all of `rest`, unless blocks keep some of them apart."""
    left = dict.fromkeys(sorted(rest, key=lambda candidate: candidate.created_at_ms))
    for candidate in [each for each in left if now_ms - each.created_at_ms >= rules.wait_ms]:
        if candidate not in left:
            continue
        others = (other for other in islice(left, 2 * SUBSTITUTES) if other != candidate)
        company = sorted(_company([candidate, *others], rules.target_seats))
        if short := short_table(rules, company, now_ms):
            for member in short.candidates:
                del left[member]
            yield short


def short_table(rules: QueueRules, rest: Sequence[Candidate], now_ms: int) -> Group | None:
    overdue = [candidate for candidate in rest if now_ms - candidate.created_at_ms >= rules.wait_ms]
    willing = tuple(
        candidate for candidate in rest if rules.bots_allowed and not candidate.decline_bots
    )
    if len(willing) < len(rest) and len(rest) >= rules.fewest_seats:
        return Group(tuple(rest))
    if any(candidate in willing for candidate in overdue):
        bot_count = rules.target_seats - len(willing)
        return Group(willing, bot_count=bot_count, fill_to=rules.target_seats)
    return None


class _Vacancies:
    """Running tables with room, in order of rating: one list for each attitude to bots."""

    def __init__(self, tables: Iterable[RunningTable]) -> None:
        self._tables: dict[str, RunningTable] = {}
        self._lists: dict[bool, SortedList[tuple[int, str]]] = {
            decline_bots: SortedList() for decline_bots in (False, True)
        }
        for table in tables:
            self._offer(table)

    def take(self, candidate: Candidate, widest_spread: float) -> str | None:
        """Takes a chair at the table nearest to their rating, if that is near enough."""
        suitable = self._lists[candidate.decline_bots]
        if not suitable:
            return None
        place = suitable.bisect_left((candidate.rating, ""))
        nearest_first = heapq.merge(
            suitable.islice(stop=place, reverse=True),
            suitable.islice(start=place),
            key=lambda entry: abs(entry[0] - candidate.rating),
        )
        for rating, table_id in nearest_first:
            if abs(rating - candidate.rating) > widest_spread:
                break
            if self._tables[table_id].suits(candidate):
                for entries in self._lists.values():
                    entries.discard((rating, table_id))
                self._offer(self._tables[table_id].with_newcomer(candidate))
                return table_id
        return None

    def _offer(self, table: RunningTable) -> None:
        if not table.empty and not table.bots:
            return
        self._tables[table.id] = table
        if not table.with_newcomer().bots:
            self._lists[True].add((table.rating, table.id))
        self._lists[False].add((table.rating, table.id))
