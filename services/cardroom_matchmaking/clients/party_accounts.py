"""What parties ask of the accounts service: friendships, profiles and the inbox."""

from collections.abc import Collection, Iterable
from contextlib import suppress

import grpc

from cardroom_matchmaking.domain.parties import Party
from cardroom_matchmaking.store.parties import Change
from cardroom_proto.internal.v1.accounts_pb2 import GetProfilesRequest
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.internal.v1.friends_pb2 import CheckFriendsRequest
from cardroom_proto.internal.v1.friends_pb2_grpc import FriendDirectoryServiceStub
from cardroom_proto.internal.v1.inbox_pb2 import NotifyRequest, Withdrawal
from cardroom_proto.internal.v1.inbox_pb2_grpc import NotificationServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.profile_pb2 import Profile

WITHDRAWAL_PATIENCE_S = 1.0


class PartyAccounts:
    def __init__(self, accounts: grpc.aio.Channel) -> None:
        self._directory = PlayerDirectoryServiceStub(accounts)
        self._friends = FriendDirectoryServiceStub(accounts)
        self._inbox = NotificationServiceStub(accounts)

    async def friends_among(self, player_id: str, other_ids: Collection[str]) -> set[str]:
        if not other_ids:
            return set()
        request = CheckFriendsRequest(player_id=player_id, other_ids=other_ids)
        return set((await self._friends.CheckFriends(request)).friend_ids)

    async def profiles(self, player_ids: Collection[str]) -> dict[str, Profile]:
        """Leaves out those who are deleted or banned."""
        if not player_ids:
            return {}
        request = GetProfilesRequest(player_ids=player_ids)
        response = await self._directory.GetProfiles(request)
        return {
            profile.player_id: profile
            for profile in response.profiles
            if not profile.deleted and profile.player_id not in response.banned_ids
        }

    async def send_invitation(self, party: Party, friend_id: str, lifetime_ms: int) -> None:
        """Sending the same invitation again adds no message."""
        invited_at_ms, request = party.invited_at_ms[friend_id], NotifyRequest()
        message = request.notifications.add(
            player_ids=[friend_id], key=f"{_topic(party)}:{invited_at_ms}", topic=_topic(party)
        ).message
        message.sender.player_id = party.leader_id
        message.expires_at_ms = invited_at_ms + lifetime_ms
        message.party_invitation.party_id = party.id
        await self._inbox.Notify(request)

    async def withdraw_invitations(self, changes: Iterable[Change]) -> None:
        """Those that are answered or void. One that is missed is refused when it is accepted."""
        withdrawals = [
            Withdrawal(topic=_topic(before), player_ids=player_ids)
            for before, after in changes
            if (player_ids := before.invited_at_ms.keys() - after.invited_at_ms.keys())
        ]
        if withdrawals:
            with suppress(Refusal):
                request = NotifyRequest(withdrawals=withdrawals)
                await self._inbox.Notify(request, timeout=WITHDRAWAL_PATIENCE_S)


def _topic(party: Party) -> str:
    return f"matchmaking:party:{party.id}"
