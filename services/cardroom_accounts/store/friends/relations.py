"""What one player's act does to friendships, requests and inboxes, all in one transaction.

A block shows to the blocked player only as what anybody might do: remove a friend, cancel a
request, or leave one unanswered. So no refusal here depends on the other player's block.
"""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from cardroom_accounts.domain import friends as rules
from cardroom_accounts.domain.friends import Request
from cardroom_accounts.store import blocks, inbox, players
from cardroom_accounts.store.friends import friendships, preferences, requests
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.friends_pb2 import (
    Friend,
    FriendData,
    FriendLimits,
    FriendRequest,
    FriendRequestAccepted,
    FriendRequestReceived,
)
from cardroom_proto.v1.inbox_pb2 import InboxMessage
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.clock import DAY_MS


def send_request(change: Change, player_id: str, other_id: str, limits: FriendLimits) -> bool:
    """Whether the two are friends now."""
    _check_not_blocking(change, player_id, other_id)
    friend_ids = friendships.visible_ids(change.sql, player_id, change.now_ms)
    if other_id in friend_ids:
        return True
    if requests.standing(change, other_id, player_id):
        _befriend(change, player_id, other_id, limits)
        return True
    request = requests.standing(change, player_id, other_id)
    was_shown = request is not None and request.is_shown_to_recipient
    if request is None:
        rules.check_own_friends(limits, len(friend_ids))
        request = _new_request(change, player_id, other_id, limits)
    request = replace(request, stopped=player_id in blocks.made_by(change.sql, other_id))
    requests.save(change, request)
    friendships.tell(change, [player_id])
    if request.is_shown_to_recipient and not was_shown:
        friendships.tell(change, [other_id])
        _put_in_inbox(change, request)
    return False


def accept(change: Change, player_id: str, sender_id: str, limits: FriendLimits) -> None:
    if sender_id in friendships.visible(change.sql, player_id, change.now_ms):
        return
    received = requests.received_by(change.sql, player_id, change.now_ms)
    if not any(request.sender_id == sender_id for request in received):
        raise Refusal(Reason.NO_FRIEND_REQUEST, "No friend request from that player is waiting.")
    _befriend(change, player_id, sender_id, limits)


def decline(change: Change, player_id: str, sender_id: str) -> None:
    if request := requests.find(change, sender_id, player_id):
        _take_from_recipient(change, request, replace(request, declined=True))


def cancel(change: Change, player_id: str, recipient_id: str) -> None:
    if request := requests.standing(change, player_id, recipient_id):
        _take_from_recipient(change, request, replace(request, cancelled=True))
        friendships.tell(change, [player_id])


def remove(change: Change, player_id: str, friend_id: str) -> None:
    if friendships.remove(change, player_id, friend_id):
        inbox.withdraw_between(change, player_id, friend_id)


def block(change: Change, player_id: str, other_id: str) -> None:
    remove(change, player_id, other_id)
    cancel(change, player_id, other_id)
    if request := requests.find(change, other_id, player_id):
        _take_from_recipient(change, request, replace(request, stopped=True))


def tell_others(change: Change, player_id: str) -> None:
    """Those whose lists show this player, who is being banned or let back in."""
    sql, now_ms = change.sql, change.now_ms
    other_ids = friendships.visible_ids(sql, player_id, now_ms)
    other_ids += [each.recipient_id for each in requests.sent_by(sql, player_id, now_ms)]
    other_ids += [each.sender_id for each in requests.received_by(sql, player_id, now_ms)]
    friendships.tell(change, other_ids)


def of_player(sql: sa.Connection, player_id: str, now_ms: int) -> FriendData:
    since_ms = friendships.visible(sql, player_id, now_ms)
    received = {each.sender_id: each for each in requests.received_by(sql, player_id, now_ms)}
    sent = {each.recipient_id: each for each in requests.sent_by(sql, player_id, now_ms)}
    own = preferences.of_player(sql, player_id)
    profiles = {p.player_id: p for p in players.profiles(sql, [*since_ms, *received, *sent])}
    return FriendData(
        friends=[Friend(player=profiles[id_], since_ms=at_ms) for id_, at_ms in since_ms.items()],
        received_requests=[_describe(each, profiles[id_]) for id_, each in received.items()],
        sent_requests=[_describe(each, profiles[id_]) for id_, each in sent.items()],
        settings=own.settings,
        code=own.code or "",
    )


def erase(change: Change, player_ids: Sequence[str]) -> None:
    friendships.erase(change, player_ids)
    friendships.tell(change, requests.erase(change, player_ids))
    preferences.erase(change, player_ids)


def _check_not_blocking(change: Change, player_id: str, other_id: str) -> None:
    if other_id in blocks.made_by(change.sql, player_id):
        raise Refusal(Reason.BLOCKED_BY_YOU, "You have blocked that player; unblock them first.")


def _new_request(change: Change, player_id: str, other_id: str, limits: FriendLimits) -> Request:
    sql, now_ms = change.sql, change.now_ms
    if preferences.of_player(sql, other_id).requests_off:
        raise Refusal(Reason.FRIEND_REQUESTS_OFF, "That player has turned friend requests off.")
    rules.check_waiting_requests(
        limits,
        sent_count=len(requests.sent_by(sql, player_id, now_ms)),
        received_count=len(requests.received_by(sql, other_id, now_ms)),
    )
    cancelled = requests.find(change, player_id, other_id)
    if cancelled and cancelled.sent_at_ms > now_ms - DAY_MS:
        return replace(cancelled, cancelled=False)
    rules.check_daily_requests(limits, requests.times_in_last_day(change, player_id), now_ms)
    return Request(player_id, other_id, now_ms, declined=bool(cancelled and cancelled.declined))


def _befriend(change: Change, player_id: str, sender_id: str, limits: FriendLimits) -> None:
    sql, now_ms = change.sql, change.now_ms
    rules.check_own_friends(limits, len(friendships.visible(sql, player_id, now_ms)))
    rules.check_their_friends(limits, len(friendships.visible(sql, sender_id, now_ms)))
    friendships.add_all(change, [(player_id, sender_id)])
    requests.remove_between(change, player_id, sender_id)
    inbox.withdraw(change, _topic(sender_id), [player_id])
    message = InboxMessage(
        sender=Profile(player_id=player_id), friend_request_accepted=FriendRequestAccepted()
    )
    inbox.send(change, [sender_id], message)


def _put_in_inbox(change: Change, request: Request) -> None:
    """Once, so that cancelling and asking again can't make somebody's phone ring all day."""
    message = InboxMessage(
        sender=Profile(player_id=request.sender_id),
        expires_at_ms=request.expires_at_ms,
        friend_request_received=FriendRequestReceived(),
    )
    topic = _topic(request.sender_id)
    key = f"{topic}:{request.sent_at_ms}"
    inbox.send(change, [request.recipient_id], message, topic=topic, key=key)


def _take_from_recipient(change: Change, before: Request, after: Request) -> None:
    requests.save(change, after)
    if before.is_shown_to_recipient:  # or a blocked player could keep the other's client reading
        inbox.withdraw(change, _topic(before.sender_id), [before.recipient_id])
        friendships.tell(change, [before.recipient_id])


def _topic(sender_id: str) -> str:
    return f"friend-request:{sender_id}"


def _describe(request: Request, other: Profile) -> FriendRequest:
    return FriendRequest(
        player=other, sent_at_ms=request.sent_at_ms, expires_at_ms=request.expires_at_ms
    )
