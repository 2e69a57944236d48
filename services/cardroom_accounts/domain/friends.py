"""The rules of friend requests and codes."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.friends_pb2 import FriendLimits
from cardroom_room.text import typed_codes
from cardroom_runtime.clock import DAY_MS

REQUEST_LASTS_MS = 30 * DAY_MS
# 60 bits. Among a million players, one guess in a trillion finds somebody.
CODE_LENGTH = 12


@dataclass(frozen=True, slots=True)
class Request:
    """Its fields are in the order of the table's columns.

    Its sender is never told that it was declined or stopped: to them it waits until it expires.
    """

    sender_id: str
    recipient_id: str
    sent_at_ms: int
    cancelled: bool = False  # kept, so that cancelling undoes neither a decline nor the day's count
    declined: bool = False
    stopped: bool = False  # by the recipient's block

    @property
    def expires_at_ms(self) -> int:
        return self.sent_at_ms + REQUEST_LASTS_MS

    @property
    def is_shown_to_recipient(self) -> bool:
        return not (self.cancelled or self.declined or self.stopped)


def new_code() -> str:
    return typed_codes.spell(secrets.token_bytes(CODE_LENGTH))


def read_code(typed: str) -> str:
    """As it is stored. Empty if it can't be a code."""
    return typed_codes.grouped(typed_codes.read_symbols(typed, CODE_LENGTH) or "")


def check_own_friends(limits: FriendLimits, count: int) -> None:
    if count >= (limit := limits.friends):
        problem = f"A player may have {limit} friends; remove one first."
        raise Refusal(Reason.TOO_MANY_FRIENDS, problem, limit=limit)


def check_their_friends(limits: FriendLimits, count: int) -> None:
    if count >= (limit := limits.friends):
        problem = f"That player has {limit} friends, which is the most allowed."
        raise Refusal(Reason.THEIR_FRIENDS_FULL, problem, limit=limit)


def check_waiting_requests(limits: FriendLimits, *, sent_count: int, received_count: int) -> None:
    if sent_count >= (limit := limits.sent_requests):
        problem = f"A player may have {limit} requests waiting for answers; cancel one first."
        raise Refusal(Reason.TOO_MANY_FRIEND_REQUESTS, problem, limit=limit)
    if received_count >= (limit := limits.received_requests):
        problem = f"That player has {limit} requests to answer, which is the most allowed."
        raise Refusal(Reason.THEIR_REQUESTS_FULL, problem, limit=limit)


def check_daily_requests(limits: FriendLimits, times_ms: Sequence[int], now_ms: int) -> None:
    """The times are those of the sender's requests in the last day, latest first."""
    if len(times_ms) >= (limit := limits.requests_per_day):
        # Not `retry_after_ms`, which would have a client wait for hours rather than say so.
        wait_ms = times_ms[limit - 1] + DAY_MS - now_ms
        problem = f"A player may send {limit} friend requests in 24 hours."
        raise Refusal(Reason.DAILY_FRIEND_REQUESTS, problem, limit=limit, wait_ms=wait_ms)
