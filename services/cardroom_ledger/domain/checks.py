"""What can be told of an operation without opening the books."""

import re

from cardroom_ledger.domain.purchases import NamesPurchase
from cardroom_proto.internal.v1.ledger_pb2 import (
    CloseEscrow,
    Fund,
    Grant,
    PayFee,
    RefundFee,
    Release,
    Settle,
)
from cardroom_proto.operator.v1.ledger_pb2 import AnnulHandsRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid

MAX_CENTS = 10**12  # millions of these still fit a 64-bit column
MAX_SEATS = 64
MAX_ENTRANTS = 10_000
MAX_LISTED_HANDS = 100
LONGEST_REASON = 200

is_id = re.compile(r"[ -~]{1,128}").fullmatch
_is_store = re.compile(r"[a-z0-9_]{1,32}").fullmatch  # one spelling, or a purchase could pay twice
_is_transaction_id = re.compile(r"[!-~]{1,1024}").fullmatch


def check_id(field: str, value: str) -> str:
    if not is_id(value):
        raise invalid(field, "must be 1 to 128 printable ASCII characters")
    return value


def check_cents(field: str, cents: int, least: int = -MAX_CENTS) -> int:
    if not least <= cents <= MAX_CENTS:
        raise invalid(field, f"must be from {least:,} to {MAX_CENTS:,}")
    return cents


def check_grant(grant: Grant) -> None:
    check_id("player_id", grant.player_id)
    check_cents("cents", grant.cents, least=0)


def check_fund(fund: Fund) -> None:
    check_id("hold_id", fund.hold_id)
    check_id("player_id", fund.player_id)
    check_id("table_id", fund.table_id)
    check_id("game", fund.game)
    check_cents("target_cents", fund.target_cents, least=0)
    check_cents("left_with_cents", fund.left_with_cents, least=0)


def check_release(release: Release) -> None:
    check_id("hold_id", release.hold_id)
    check_id("player_id", release.player_id)


def check_hand(key: str, hand: Settle) -> None:
    if key != f"hand:{check_id('hand_id', hand.hand_id)}":
        raise invalid("key", 'must be "hand:" and the hand\'s id')
    if len(hand.seats) > MAX_SEATS:
        raise invalid("seats", f"may be at most {MAX_SEATS}")
    if not hand.voided:
        _check_settlement(hand)
    # Nothing more is asked of a void, as it is what ends a hand whose settlement was refused.
    elif hand.house_cents or hand.commission_cents or any(s.payout_cents for s in hand.seats):
        raise invalid("voided", "needs every amount to be zero")


def check_entry(entry: PayFee | RefundFee) -> None:
    check_id("tournament_id", entry.tournament_id)
    check_id("entry_id", entry.entry_id)
    check_id("player_id", entry.player_id)


def check_payment(payment: PayFee) -> None:
    check_entry(payment)
    check_id("game", payment.game)
    check_cents("cents", payment.cents, least=0)


def check_closing(closing: CloseEscrow) -> None:
    check_id("tournament_id", closing.tournament_id)
    entrants = closing.entrants
    if len(entrants) > MAX_ENTRANTS:
        raise invalid("entrants", f"may be at most {MAX_ENTRANTS:,}")
    if entrants:
        check_id("game", closing.game)
    if len({check_id("player_id", entrant.player_id) for entrant in entrants}) < len(entrants):
        raise invalid("entrants", "name a player twice")
    pool_cents = len(entrants) * check_cents("fee_cents", closing.fee_cents, least=0)
    pool_cents += check_cents("added_cents", closing.added_cents, least=0)
    paid_cents = sum(check_cents("prize_cents", each.prize_cents, least=0) for each in entrants)
    paid_cents += check_cents("house_cents", closing.house_cents, least=0)
    if paid_cents != pool_cents:
        raise invalid("prize_cents", f"sum to {paid_cents:,}, but the pool has {pool_cents:,}")


def check_purchase_name(named: NamesPurchase) -> None:
    if not _is_store(named.store):
        raise invalid("store", "must be 1 to 32 lower-case letters, digits and underscores")
    if not _is_transaction_id(named.transaction_id):
        problem = "must be 1 to 1,024 printable ASCII characters, without spaces"
        raise invalid("transaction_id", problem)


def check_times(from_ms: int, until_ms: int) -> None:
    if from_ms < 0:
        raise invalid("from_ms", "may not be negative")
    if until_ms and until_ms <= from_ms:
        raise invalid("until_ms", "must be later than from_ms")


def check_annulment(request: AnnulHandsRequest) -> None:
    if not (request.player_id or request.hand_ids):
        raise invalid("player_id", "is needed unless hand_ids are given")
    if request.player_id:
        check_id("player_id", request.player_id)
    elif request.opponent_id or request.from_ms or request.until_ms:
        raise invalid("player_id", "is needed with an opponent or a time range")
    if request.opponent_id and check_id("opponent_id", request.opponent_id) == request.player_id:
        raise invalid("opponent_id", "may not be the player")
    check_times(request.from_ms, request.until_ms)
    if len(request.hand_ids) > MAX_LISTED_HANDS:
        raise invalid("hand_ids", f"may be at most {MAX_LISTED_HANDS}")
    for hand_id in request.hand_ids:
        check_id("hand_ids", hand_id)


def _check_settlement(hand: Settle) -> None:
    check_id("table_id", hand.table_id)
    check_id("game", hand.game)
    if hand.ended_at_ms < 0:
        raise invalid("ended_at_ms", "may not be negative")
    if not hand.seats:
        raise invalid("seats", "may not be empty")
    sum_cents = check_cents("house_cents", hand.house_cents)
    sum_cents += check_cents("commission_cents", hand.commission_cents, least=0)
    people: set[str] = set()
    for seat in hand.seats:
        sum_cents += check_cents("payout_cents", seat.payout_cents)
        if seat.bot:
            if seat.hold_id:
                raise invalid("hold_id", "must be empty for a bot")
            continue
        check_id("hold_id", seat.hold_id)
        if (player_id := check_id("player_id", seat.player_id)) in people:
            raise invalid("seats", "name a player twice")
        people.add(player_id)
    if sum_cents:
        problem = f"The hand's amounts sum to {sum_cents} cents, not zero."
        raise Refusal(Reason.UNBALANCED_HAND, problem, sum_cents=sum_cents)
