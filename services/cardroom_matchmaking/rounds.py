"""One look over all the queues: read them, decide, then record what is still true.

Only the last step takes the lock, so replicas may decide at once and the first to record wins.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import sqlalchemy as sa

from cardroom_matchmaking import running_tables, seatings, tickets
from cardroom_matchmaking.grouping import Group, RunningTable, Waiter, group
from cardroom_matchmaking.presence import REPORT_LIFE_MS, is_present
from cardroom_matchmaking.queues import Queue, terms_of
from cardroom_matchmaking.schema import seatings as seating_rows
from cardroom_matchmaking.schema import tickets as ticket_rows
from cardroom_matchmaking.seatings import Seating
from cardroom_matchmaking.settings import MatchmakingSettings
from cardroom_matchmaking.store import Transaction
from cardroom_proto.refusals import Refusal

# With this many seatings unanswered a game's tables are taken to be down. Its other tickets stay
# in the queue, where they can still be cancelled.
UNANSWERED_BOUND = 3
LAPSED_AT_ONCE = 1_000


@dataclass(slots=True)
class Survey:
    now_ms: int
    waiters: dict[Queue, list[Waiter]] = field(default_factory=lambda: defaultdict(list))
    tables: dict[Queue, list[RunningTable]] = field(default_factory=dict)
    queued: Counter[str] = field(default_factory=Counter)  # by game, like the next two
    seatings: Counter[str] = field(default_factory=Counter)
    unanswered: Counter[str] = field(default_factory=Counter)
    any_due: bool = False
    any_lapsed: bool = False


def survey(transaction: Transaction, awake_ms: int) -> Survey:
    """`awake_ms` is how long this replica has been working without a break."""
    found = Survey(transaction.now_ms)
    _survey_tickets(transaction, awake_ms, found)
    joining = _survey_seatings(transaction, found)
    for queue in found.waiters:
        found.tables[queue] = []
        for table in running_tables.with_room(transaction, queue):
            for _ in range(joining[table.id]):
                table = table.with_newcomer()
            found.tables[queue].append(table)
    return found


def _survey_tickets(transaction: Transaction, awake_ms: int, found: Survey) -> None:
    query = sa.select(
        *ticket_rows.c["game", "stake_cents", "rating", "created_at_ms", "id", "decline_bots"],
        is_present(transaction),
        _is_absent(transaction, awake_ms) | _is_expired(transaction, awake_ms),
    ).where(tickets.QUEUED)
    for game, stake_cents, *waiter, present, lapsed in transaction.connection.execute(query):
        found.queued[game] += 1
        found.any_lapsed |= bool(lapsed)
        if present and game in transaction.settings.games:
            found.waiters[Queue(game, stake_cents)].append(Waiter(*waiter))


def _survey_seatings(transaction: Transaction, found: Survey) -> Counter[str]:
    """Returns how many players are on their way to each running table."""
    joining = Counter[str]()
    query = sa.select(*seating_rows.c["game", "table_id", "opens_table", "due_at_ms", "unanswered"])
    for row in transaction.connection.execute(query):
        found.seatings[row.game] += 1
        found.unanswered[row.game] += row.unanswered
        found.any_due |= row.due_at_ms <= transaction.now_ms
        joining[row.table_id] += not row.opens_table
    return joining


def decide(found: Survey, settings: MatchmakingSettings) -> list[tuple[Queue, Group]]:
    """The groups to seat now, longest wait first, and no more than each game has calls for."""
    under_way = found.seatings.copy()
    chosen = []
    for queue, each in sorted(_groups(found, settings), key=lambda pair: _oldest_ms(pair[1])):
        if under_way[queue.game] < settings.max_concurrent_seatings:
            under_way[queue.game] += 1
            chosen.append((queue, each))
    return chosen


def _groups(found: Survey, settings: MatchmakingSettings) -> Iterator[tuple[Queue, Group]]:
    for queue, waiters in found.waiters.items():
        if (
            found.unanswered[queue.game] < UNANSWERED_BOUND
            and found.seatings[queue.game] < settings.max_concurrent_seatings
        ):
            groups = group(terms_of(queue, settings), waiters, found.tables[queue], found.now_ms)
            yield from ((queue, each) for each in groups)


def _oldest_ms(each: Group) -> int:
    return min(waiter.created_at_ms for waiter in each.waiters)


def record(
    transaction: Transaction, groups: list[tuple[Queue, Group]], awake_ms: int
) -> list[Seating]:
    """Returns the seatings that are now this replica's to attempt."""
    attempts = seatings.resume_due(transaction) + seatings.begin(transaction, groups)
    absent = Refusal("PLAYER_ABSENT", "No play stream was open while the ticket waited.")
    _fail_some(transaction, _is_absent(transaction, awake_ms), absent)
    expired = Refusal("NO_MATCH", "No table was found in time.")
    _fail_some(transaction, _is_expired(transaction, awake_ms), expired)
    return attempts


def _fail_some(transaction: Transaction, lapsed: tickets.Condition, refusal: Refusal) -> None:
    some = sa.select(ticket_rows.c.id).where(tickets.QUEUED, lapsed).limit(LAPSED_AT_ONCE)
    if ticket_ids := transaction.connection.scalars(some).all():
        tickets.fail(transaction, tickets.among(ticket_ids), refusal)


def _is_absent(transaction: Transaction, awake_ms: int) -> tickets.Condition:
    """Our own downtime is nobody's absence."""
    absence_ms = transaction.settings.ticket_absence_ms
    if awake_ms < absence_ms:
        return sa.false()
    return ticket_rows.c.seen_at_ms <= transaction.now_ms - absence_ms


def _is_expired(transaction: Transaction, awake_ms: int) -> tickets.Condition:
    """A ticket that ran out while we were down first gets a chance to be seen and matched."""
    if awake_ms < REPORT_LIFE_MS:
        return sa.false()
    return ticket_rows.c.created_at_ms <= transaction.now_ms - transaction.settings.ticket_expiry_ms
