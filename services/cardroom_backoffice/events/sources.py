"""Which feeds the log follows, and the event that each of their entries makes, if any.

An event is built from the fields that it may show, and never by removing the others.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from google.protobuf.message import Message

from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent, Settle
from cardroom_proto.operator.v1.events_pb2 import ChipsChange, Event, HandPayouts, PurchaseChange
from cardroom_proto.v1 import wallet_pb2
from cardroom_room.events import new_event
from cardroom_room.players.ids import ORDINARY_REALM, realm_of

M = TypeVar("M", bound=Message)


@dataclass(frozen=True, slots=True)
class Source(Generic[M]):
    service: str
    entry_type: type[M]
    # It is given the entry's number too, which is right only for a feed that has no gaps.
    event_of: Callable[[M, int], Event | None]
    # It works its events out from other data, so it makes them again if its database is lost.
    may_repeat: bool = False


def from_ledger(entry: LedgerEvent, number: int) -> Event | None:
    is_annulment = entry.HasField("annulled_hand")
    if is_annulment or entry.HasField("hand"):
        hand = entry.annulled_hand if is_annulment else entry.hand
        if not any(_is_ordinary(seat.player_id) for seat in hand.seats if not seat.bot):
            return None
        event = _ledger_event(entry, number)
        if is_annulment:
            _fill_in_hand(event.hand_annulled, hand)
        else:
            _fill_in_hand(event.hand_voided if hand.voided else event.hand_settled, hand)
        return event
    # Otherwise chips only went to a table or back, or release 0.1.0 did not say how many moved.
    if not (entry.change_cents or entry.HasField("purchase")):
        return None
    if not all(_is_ordinary(each.player_id) for each in entry.balances):
        return None
    event = _ledger_event(entry, number)
    match entry.kind:
        case wallet_pb2.STATEMENT_LINE_KIND_PURCHASE:
            _fill_in_purchase(event.purchase_granted, entry)
        case wallet_pb2.STATEMENT_LINE_KIND_REVERSAL:
            _fill_in_purchase(event.purchase_reversed, entry)
        case wallet_pb2.STATEMENT_LINE_KIND_GRANT | wallet_pb2.STATEMENT_LINE_KIND_TOP_UP:
            _fill_in_chips(event.chips_granted, entry, number)
        case wallet_pb2.STATEMENT_LINE_KIND_DAILY_REWARD:
            _fill_in_chips(event.reward_claimed, entry, number)
        case wallet_pb2.STATEMENT_LINE_KIND_ENTRY_FEE:
            _fill_in_chips(event.tournament_fee_paid, entry, number)
        case wallet_pb2.STATEMENT_LINE_KIND_ENTRY_REFUND:
            _fill_in_chips(event.tournament_fee_refunded, entry, number)
        case wallet_pb2.STATEMENT_LINE_KIND_PRIZE:
            _fill_in_chips(event.tournament_prize_paid, entry, number)
        case _:  # any other line of a statement, so that the log accounts for every chip
            _fill_in_chips(event.chips_adjusted, entry, number)
    return event


def _ledger_event(entry: LedgerEvent, number: int) -> Event:
    """After a restore the ledger uses the same numbers again, but at other times."""
    return new_event(entry.booked_at_ms, "ledger", number)


def _is_ordinary(player_id: str) -> bool:
    return realm_of(player_id) == ORDINARY_REALM


def _fill_in_hand(payouts: HandPayouts, hand: Settle) -> None:
    """In place, since a message that is passed to another is copied."""
    payouts.hand_id, payouts.table_id, payouts.game = hand.hand_id, hand.table_id, hand.game
    payouts.stake_cents, payouts.ended_at_ms = hand.stake_cents, hand.ended_at_ms
    payouts.house_cents, payouts.commission_cents = hand.house_cents, hand.commission_cents
    payouts.ranked = hand.ranked
    for seat in hand.seats:
        shown = payouts.seats.add()
        shown.player_id, shown.bot = seat.player_id, seat.bot
        shown.points, shown.payout_cents = seat.points, seat.payout_cents


def _fill_in_chips(chips: ChipsChange, entry: LedgerEvent, number: int) -> None:
    chips.player_id = entry.balances[0].player_id
    chips.balance.CopyFrom(entry.balances[0].balance)
    chips.kind, chips.change_cents, chips.statement_number = entry.kind, entry.change_cents, number
    chips.streak_days, chips.tournament_id = entry.streak_days, entry.tournament_id


def _fill_in_purchase(change: PurchaseChange, entry: LedgerEvent) -> None:
    purchase = entry.purchase
    change.store, change.transaction_id = purchase.store, purchase.transaction_id
    change.player_id, change.product_id = purchase.player_id, purchase.product_id
    change.cents, change.change_cents = purchase.cents, entry.change_cents
    if entry.balances:
        change.balance.CopyFrom(entry.balances[0].balance)


def _from_accounts(entry: AccountEvent, _number: int) -> Event | None:
    return entry.event if entry.HasField("event") else None


def _as_written(entry: Event, _number: int) -> Event:
    return entry


SOURCES: tuple[Source[Any], ...] = (
    Source("ledger", LedgerEvent, from_ledger),
    Source("accounts", AccountEvent, _from_accounts),
    Source("leaderboard", Event, _as_written, may_repeat=True),
    Source("tournament", Event, _as_written),
)
