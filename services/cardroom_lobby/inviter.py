"""Lets a friend in to a table, and tells them so. No code is sent, since messages cross NATS."""

import time

import grpc

from cardroom_proto.internal.v1.friends_pb2 import CheckFriendsRequest
from cardroom_proto.internal.v1.friends_pb2_grpc import FriendDirectoryServiceStub
from cardroom_proto.internal.v1.inbox_pb2 import Notification, NotifyRequest
from cardroom_proto.internal.v1.inbox_pb2_grpc import NotificationServiceStub
from cardroom_proto.internal.v1.table_host_pb2 import InviteRequest, ShowTableRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.inbox_pb2 import InboxMessage, TableInvitation
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.tables.facts import people_at
from cardroom_room.tables.hosts import TableHosts
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rate_limit import RateLimit

INVITATION_MS = 30 * 60_000


class Inviter:
    def __init__(self, hosts: TableHosts, accounts: grpc.aio.Channel, per_minute: int) -> None:
        self._hosts = hosts
        self._friends = FriendDirectoryServiceStub(accounts)
        self._notifications = NotificationServiceStub(accounts)
        problem = f"You may send {per_minute} invitations a minute."
        self._limit = RateLimit(per_minute, 60, "max_invitations_per_minute", problem)

    async def invite(self, sender_id: str, friend_id: str, table_id: str, key: str) -> None:
        show = ShowTableRequest(table_id=table_id, player_id=sender_id)
        table = (await self._hosts.call(table_id, lambda host: host.ShowTable(show))).table
        _check_table(table, sender_id, friend_id)
        self._limit.take(sender_id, time.monotonic())
        check = CheckFriendsRequest(player_id=sender_id, other_ids=[friend_id])
        if not (await self._friends.CheckFriends(check)).friend_ids:
            raise Refusal(Reason.NOT_FRIENDS, "You can invite only your friends in this way.")
        invite = InviteRequest(
            table_id=table_id, player_id=friend_id, code_number=table.ownership.code_number
        )
        await self._hosts.call(table_id, lambda host: host.Invite(invite))
        message = InboxMessage(
            sender=Profile(player_id=sender_id),
            expires_at_ms=now_ms() + INVITATION_MS,
            table_invitation=TableInvitation(table_id=table.id, config=table.config),
        )
        notification = Notification(
            player_ids=[friend_id],
            key=f"lobby:{sender_id}:{table.id}:{key}",
            topic=f"table_invitation:{sender_id}",
            message=message,
        )
        await self._notifications.Notify(NotifyRequest(notifications=[notification]))


def _check_table(table: Table, sender_id: str, friend_id: str) -> None:
    if table.closed:
        raise Refusal(Reason.TABLE_CLOSED, "The table has closed.")
    if sender_id not in people_at(table):
        raise Refusal(Reason.NOT_SEATED, "You have no chair at this table.")
    if table.tournament_id:
        raise Refusal(Reason.PERMISSION_DENIED, "Players don't choose who plays at this table.")
    if sender_id in table.ownership.removed_ids:
        raise Refusal(Reason.REMOVED_FROM_TABLE, "The table's owner has removed you.")
    if friend_id in table.ownership.removed_ids:
        problem = "The table's owner has removed that player."
        raise Refusal(Reason.REMOVED_FROM_TABLE, problem, player_id=friend_id)
    if table.ownership.locked:
        raise Refusal(Reason.TABLE_LOCKED, "The table's owner has locked it.")
