"""New tickets. Requests that arrive together share a few statements and one commit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from cardroom_matchmaking.domain.queues import Queue
from cardroom_matchmaking.domain.requests import LastSeat, Submission, TicketSpec
from cardroom_matchmaking.domain.seating import Seating
from cardroom_matchmaking.store import parties, running_tables, seatings, tickets
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import DEFAULT_RETRY_MS, Refusal
from cardroom_proto.v1.matchmaking_pb2 import Ticket

KEYS_PER_TICKET = 100
FULL_QUEUES_RETRY_MS = 2_000


@dataclass(frozen=True, slots=True)
class Accepted:
    ticket: Ticket
    seating: Seating | None = None  # back to a chair that the player already has


Outcome = Accepted | LastSeat | Refusal
"""A `LastSeat` means: ask its table whether the player still sits there, and submit again."""


def submit(transaction: Transaction, submissions: Sequence[Submission]) -> list[Outcome]:
    """A player's second submission sees what came of the first."""
    outcomes: dict[int, Outcome] = {}
    while rest := [index for index in range(len(submissions)) if index not in outcomes]:
        firsts = {submissions[index].spec.player_id: index for index in reversed(rest)}
        turn = sorted(firsts.values())
        answers = _submit_each(transaction, [submissions[index] for index in turn])
        outcomes.update(zip(turn, answers, strict=True))
    return [outcomes[index] for index in range(len(submissions))]


def _submit_each(transaction: Transaction, submissions: Sequence[Submission]) -> list[Outcome]:
    """Each submission must be from a different player."""
    player_ids = [each.spec.player_id for each in submissions]
    keyed = tickets.by_key(transaction, player_ids, [each.key for each in submissions])
    waiting = tickets.waiting_of(transaction, player_ids)
    last_seats = running_tables.last_seats_of(transaction, player_ids)
    room = transaction.settings.max_waiting_tickets - tickets.count_waiting(transaction)
    outcomes: dict[str, Outcome] = {}
    accepted: list[Submission] = []
    for player_id, each in zip(player_ids, submissions, strict=True):
        seat = _own_seat(each.spec, last_seats)
        if (player_id, each.key) in keyed:
            outcomes[player_id] = _repeat(each, keyed[player_id, each.key])
        elif player_id in waiting:
            outcomes[player_id] = _share(transaction, each, waiting[player_id])
        elif each.spec.party_id and (refusal := _party_refusal(transaction, each.spec, accepted)):
            outcomes[player_id] = refusal
        elif seat and seat not in each.has_chair:
            outcomes[player_id] = seat
        elif each.refusal and not (seat and each.has_chair[seat]):
            outcomes[player_id] = each.refusal
        elif len(accepted) >= room:
            full = "The queues are full."
            outcomes[player_id] = Refusal(
                Reason.OVERLOADED, full, retry_after_ms=FULL_QUEUES_RETRY_MS
            )
        else:
            accepted.append(each)
    created = tickets.create(transaction, [(each.spec, each.key, each.rating) for each in accepted])
    for party_id in {each.spec.party_id for each in accepted} - {""}:
        parties.note_tickets(transaction, party_id)
        created |= {id_: it.ticket for id_, it in tickets.of_party(transaction, party_id).items()}
    for each in accepted:
        ticket, seating = created[each.spec.player_id], None
        seat = _own_seat(each.spec, last_seats)
        if seat and each.has_chair[seat]:
            seating = seatings.begin_return(transaction, ticket.id, each.spec, seat.table_id)
        outcomes[each.spec.player_id] = Accepted(ticket, seating)
    return [outcomes[player_id] for player_id in player_ids]


def _own_seat(
    spec: TicketSpec, last_seats: Mapping[tuple[str, Queue], LastSeat]
) -> LastSeat | None:
    """Where the ticket leads if its player still sits there. A party always gets a new table."""
    if spec.party_id:
        return None
    seat = last_seats.get((spec.player_id, spec.queue))
    at_party = last_seats.get((spec.player_id, spec.queue.of_parties))
    if at_party and spec.accept_parties:
        return max(seat or at_party, at_party, key=lambda each: each.matched_at_ms or 0)
    return seat


def _party_refusal(
    transaction: Transaction, spec: TicketSpec, accepted: Sequence[Submission]
) -> Refusal | None:
    """`accepted` are not yet stored, and may be from other members."""
    others = chain(
        (each.spec for each in tickets.of_party(transaction, spec.party_id).values()),
        (each.spec for each in accepted if each.spec.party_id == spec.party_id),
    )
    return parties.get(transaction, spec.party_id).refusal_of(spec, next(others, None))


def _repeat(submission: Submission, earlier: tickets.Stored) -> Outcome:
    # The queue's terms may have changed since, but they were no part of the request.
    if earlier.spec._replace(terms=submission.spec.terms) != submission.spec:
        return Refusal(Reason.KEY_REUSED, "This key has made a ticket for something else.")
    return Accepted(earlier.ticket)


def _share(transaction: Transaction, submission: Submission, waiting: tickets.Stored) -> Outcome:
    """A second device gets the ticket that the first made, if it asks for the same."""
    spec, ticket_id = submission.spec, waiting.ticket.id
    if waiting.cancel_asked:
        busy = "Your last ticket is still being cancelled."
        return Refusal(
            Reason.ALREADY_QUEUED, busy, retry_after_ms=DEFAULT_RETRY_MS, ticket_id=ticket_id
        )
    if waiting.spec != spec or tickets.count_keys(transaction, ticket_id) >= KEYS_PER_TICKET:
        return Refusal(Reason.ALREADY_QUEUED, "You are already in a queue.", ticket_id=ticket_id)
    tickets.keep_keys(transaction, [(spec.player_id, submission.key, ticket_id)])
    return Accepted(waiting.ticket)
