"""A cycle of matching reads all the queues, decides, then records what is still true.

Only the last step takes the lock, so replicas may decide at once and the first to record wins.
"""

from collections import Counter
from collections.abc import Mapping

import sqlalchemy as sa

from cardroom_matchmaking.domain.grouping import Candidate, Group
from cardroom_matchmaking.domain.queues import Queue, is_offered
from cardroom_matchmaking.domain.seating import Seating
from cardroom_matchmaking.domain.selection import Snapshot
from cardroom_matchmaking.store import running_tables, seatings, tickets
from cardroom_matchmaking.store.presence import REPORT_LIFE_MS
from cardroom_matchmaking.store.schema import seatings as seating_rows
from cardroom_matchmaking.store.schema import tickets as ticket_rows
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.players.ids import realm_of

LAPSED_AT_ONCE = 1_000

_QUEUED = sa.select(
    *ticket_rows.c["game", "stake_cents", "player_id", "present", "seen_at_ms", "queue", "terms"],
    *ticket_rows.c["rating", "created_at_ms", "id", "decline_bots"],
    *ticket_rows.c["accept_parties", "party_id", "party_size"],
).where(tickets.QUEUED)
_SEATINGS = sa.select(*seating_rows.c["game", "table_id", "opens_table", "due_at_ms", "unanswered"])
_ANY_WAITING = sa.select(_QUEUED.exists() | _SEATINGS.exists())


def is_anything_waiting(connection: sa.Connection) -> bool:
    return bool(connection.scalar(_ANY_WAITING))


def read(transaction: Transaction, awake_ms: int) -> Snapshot:
    """`awake_ms` is how long this replica has been working without a break."""
    found = Snapshot(transaction.now_ms)
    _read_tickets(transaction, awake_ms, found)
    for queue in [each for each in found.candidates if not is_offered(each, transaction.settings)]:
        found.no_longer_offered += (each.ticket_id for each in found.candidates.pop(queue))
    joining = _read_seatings(transaction, found)
    open_to_parties = [
        queue.of_parties
        for queue, candidates in found.candidates.items()
        if any(candidate.accept_parties for candidate in candidates)
    ]
    for queue in (*found.candidates, *open_to_parties):
        found.tables[queue] = []
        for table in running_tables.with_room(transaction, queue):
            for _ in range(joining[table.id]):
                table = table.with_newcomer()
            found.tables[queue].append(table)
    return found


def _read_tickets(transaction: Transaction, awake_ms: int, found: Snapshot) -> None:
    games, reported_after_ms = transaction.settings.games, transaction.now_ms - REPORT_LIFE_MS
    absent_ms, expired_ms = _absent_ms(transaction, awake_ms), _expired_ms(transaction, awake_ms)
    for row in transaction.connection.execute(_QUEUED):
        game, stake_cents, player_id, present, seen_at_ms, name, terms = row[:7]
        candidate = Candidate._make((*row[7:11], player_id, frozenset(), *row[11:]))
        found.queued[game] += 1
        found.created_at_ms[candidate.ticket_id] = candidate.created_at_ms
        if seen_at_ms <= absent_ms or candidate.created_at_ms <= expired_ms:
            found.any_lapsed = True
        elif present and seen_at_ms > reported_after_ms and game in games:
            found.candidates[Queue(game, stake_cents, realm_of(player_id), name, terms)].append(
                candidate
            )


def _read_seatings(transaction: Transaction, found: Snapshot) -> Counter[str]:
    """Returns how many players are on their way to each running table."""
    joining = Counter[str]()
    for row in transaction.connection.execute(_SEATINGS):
        found.seatings[row.game] += 1
        found.unanswered[row.game, row.opens_table] += row.unanswered
        found.any_due |= row.due_at_ms <= transaction.now_ms
        joining[row.table_id] += not row.opens_table
    return joining


def record(
    transaction: Transaction, found: Snapshot, groups: list[tuple[Queue, Group]], awake_ms: int
) -> list[Seating]:
    """Returns the seatings that are now this replica's to attempt."""
    attempts = seatings.resume_due(transaction) if found.any_due else []
    attempts += seatings.begin(transaction, groups)
    if found.no_longer_offered:
        changed = Refusal(Reason.QUEUE_CHANGED, "The queue was changed or closed while you waited.")
        _fail_some(transaction, tickets.among(found.no_longer_offered[:LAPSED_AT_ONCE]), changed)
    if found.any_lapsed:
        absent = ticket_rows.c.seen_at_ms <= _absent_ms(transaction, awake_ms)
        why = Refusal(Reason.PLAYER_ABSENT, "No play stream was open while the ticket waited.")
        _fail_some(transaction, absent, why)
        expired = ticket_rows.c.created_at_ms <= _expired_ms(transaction, awake_ms)
        unready = (ticket_rows.c.party_id != "") & (ticket_rows.c.party_size == 0)
        why = Refusal(Reason.PARTY_NOT_READY, "Not all of the party asked for a ticket in time.")
        _fail_some(transaction, expired & unready, why)
        _fail_some(transaction, expired, Refusal(Reason.NO_MATCH, "No table was found in time."))
    return attempts


def follow_clock_step(
    transaction: Transaction, by_ms: int, created_at_ms: Mapping[str, int]
) -> None:
    """`created_at_ms` is by ticket, from before the step, so every replica may do this."""
    tickets.redate(transaction, {id_: at_ms + by_ms for id_, at_ms in created_at_ms.items()})
    seatings.restart_attempts(transaction)
    running_tables.avoid_none(transaction)


def _fail_some(transaction: Transaction, lapsed: tickets.Condition, refusal: Refusal) -> None:
    some = sa.select(ticket_rows.c.id).where(tickets.QUEUED, lapsed).limit(LAPSED_AT_ONCE)
    if ticket_ids := transaction.connection.scalars(some).all():
        tickets.fail(transaction, tickets.among(ticket_ids), refusal)


def _absent_ms(transaction: Transaction, awake_ms: int) -> int:
    """Whoever was last seen by then has gone. Our own downtime is nobody's absence."""
    absence_ms = transaction.settings.ticket_absence_ms
    return transaction.now_ms - absence_ms if awake_ms >= absence_ms else 0


def _expired_ms(transaction: Transaction, awake_ms: int) -> int:
    """Tickets made by then have expired. One that did while we were down gets a chance first."""
    expiry_ms = transaction.settings.ticket_expiry_ms
    return transaction.now_ms - expiry_ms if awake_ms >= REPORT_LIFE_MS else 0
