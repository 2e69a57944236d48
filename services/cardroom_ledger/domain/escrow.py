"""A tournament's escrow is the entry fees that are held for it, in the house's `escrow` account."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal

# In a larger tournament each fee is spread over so many winners that it feeds none of them.
MOST_FOLLOWED_ENTRANTS = 100
# A few accounts can take every chair of a public tournament this small, and its winner takes all.
MOST_WATCHED_PUBLIC_ENTRANTS = 6


@dataclass(slots=True)
class Fee:
    entry_id: str
    tournament_id: str
    player_id: str
    game: str = ""
    cents: int = 0
    held: bool = False  # until it is refunded, or paid out in prizes


def is_followed(closing: CloseEscrow) -> bool:
    """Whether the ledger works out who won whose fees."""
    return closing.fee_cents > 0 and len(closing.entrants) <= MOST_FOLLOWED_ENTRANTS


def is_watched(closing: CloseEscrow) -> bool:
    """Whether the chip-dumping detector weighs its result."""
    is_small = len(closing.entrants) <= MOST_WATCHED_PUBLIC_ENTRANTS
    return is_followed(closing) and (closing.private or is_small)


def pooled_fees(closing: CloseEscrow, held: Mapping[str, Fee]) -> list[Fee]:
    """The entrants' fees, from among those that are held for the tournament."""
    if not closing.fee_cents:
        return []
    for entrant in closing.entrants:
        fee = held.get(entrant.entry_id)
        if fee is None or (fee.player_id, fee.cents) != (entrant.player_id, closing.fee_cents):
            problem = f"The escrow does not hold the fee of {entrant.player_id}."
            raise Refusal(Reason.ESCROW_MISMATCH, problem)
    return [held[entrant.entry_id] for entrant in closing.entrants]
