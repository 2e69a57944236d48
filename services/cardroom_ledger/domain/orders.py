"""What the ledger can be asked to do, and how a repeated request is recognised."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, NamedTuple

from cardroom_ledger.domain.checks import is_id
from cardroom_proto.internal.v1.ledger_pb2 import Operation
from cardroom_proto.operator.v1.ledger_pb2 import AdjustChipsRequest
from cardroom_proto.operator.v1.shop_pb2 import GrantPurchaseRequest, ReversePurchaseRequest

# The operator's keys are apart from the services', so that none can use up a hand's.
_SERVICES, _OPERATOR = b"service", b"operator"


@dataclass(frozen=True, slots=True)
class TopUp:
    """Give the player today's top-up, if it is due. The day stands in for a key."""

    player_id: str


@dataclass(frozen=True, slots=True)
class ClaimReward:
    """Give the player today's reward, unless they have had it."""

    player_id: str


class Keyed:
    """A request that takes effect once. Its receipt is kept for good, so it is kept as hashes."""

    __slots__ = ("contents_hash", "key_hash", "request")

    def __init__(self, request: Operation | AdjustChipsRequest) -> None:
        if isinstance(request, Operation):
            key, keyspace = request.key, _SERVICES
        else:
            key, keyspace = request.idempotency_key, _OPERATOR
        contents = request.SerializeToString(deterministic=True)
        self.request = request
        self.key_hash = _key_hash(key, keyspace)
        self.contents_hash = blake2b(contents, digest_size=8).digest()


ShopOrder = GrantPurchaseRequest | ReversePurchaseRequest  # the purchase stands in for a receipt
Order = Keyed | TopUp | ClaimReward | ShopOrder


class Receipt(NamedTuple):
    key_hash: bytes
    contents_hash: bytes
    outcome: bytes
    hand_number: int  # of the event, if the key is a hand's


def hand_key_hash(hand_id: str) -> bytes:
    return _key_hash(f"hand:{hand_id}", _SERVICES)


def _key_hash(key: str, keyspace: bytes) -> bytes:
    return blake2b(key.encode(), digest_size=16, person=keyspace).digest()


def operations_among(
    orders: Iterable[Order], kind: Literal["fund", "settle", "close_escrow"]
) -> list[Operation]:
    requests = (order.request for order in orders if isinstance(order, Keyed))
    return [each for each in requests if isinstance(each, Operation) and each.HasField(kind)]


class Named(NamedTuple):
    player_ids: list[str]
    hold_ids: list[str]
    entry_ids: list[str]
    tournament_ids: list[str]
    closing_ids: list[str]  # the tournaments whose escrows are to be closed


def named_in(orders: Iterable[Order]) -> Named:
    players, holds, entries, tournaments, closing = named = [set[str]() for _ in Named._fields]
    for order in orders:
        if isinstance(order, ReversePurchaseRequest):
            continue
        request = order.request if isinstance(order, Keyed) else order
        if not isinstance(request, Operation):
            players.add(request.player_id)
            continue
        match request.WhichOneof("kind"):
            case "grant":
                players.add(request.grant.player_id)
            case "fund":
                players.add(request.fund.player_id)
                holds.add(request.fund.hold_id)
            case "release":
                players.add(request.release.player_id)
                holds.add(request.release.hold_id)
            case "settle":
                for seat in request.settle.seats:
                    players.add(seat.player_id)
                    holds.add(seat.hold_id)
            case "pay_fee" | "refund_fee":
                entry = request.pay_fee if request.HasField("pay_fee") else request.refund_fee
                players.add(entry.player_id)
                entries.add(entry.entry_id)
                tournaments.add(entry.tournament_id)
            case "close_escrow":
                players.update(entrant.player_id for entrant in request.close_escrow.entrants)
                tournaments.add(request.close_escrow.tournament_id)
                closing.add(request.close_escrow.tournament_id)
    # A malformed id names nothing, and a NUL in one would fail PostgreSQL's whole query.
    return Named(*(list(filter(is_id, ids)) for ids in named))
