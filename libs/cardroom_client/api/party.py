"""Friends who queue together."""

from collections.abc import AsyncIterator

from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_proto.v1 import party_pb2
from cardroom_proto.v1.party_pb2 import GetPartyResponse, Party


class Parties:
    """To play, each member calls `matchmaking.find_table` with the party's id."""

    def __init__(self, stubs: Stubs, stream: PlayStream) -> None:
        self._stubs = stubs
        self._stream = stream

    async def get(self) -> GetPartyResponse:
        """Your party if you have one, your ticket for it, and your invitations to others."""
        return await self._stubs.party.GetParty(party_pb2.GetPartyRequest())

    async def follow(self) -> AsyncIterator[GetPartyResponse]:
        """What `get` returns, now and after each change."""
        last = None
        async for _ in self._stream.news("party_changed"):
            if (latest := await self.get()) != last:
                yield (last := latest)

    async def invite(self, player_id: str) -> Party:
        """Invite a friend. If you have no party, you become the leader of a new one."""
        request = party_pb2.InviteToPartyRequest(player_id=player_id)
        return (await self._stubs.party.InviteToParty(request)).party

    async def join(self, party_id: str) -> Party:
        """Accept an invitation. It stakes no chips."""
        request = party_pb2.JoinPartyRequest(party_id=party_id)
        return (await self._stubs.party.JoinParty(request)).party

    async def leave(self, party_id: str) -> None:
        """Leave a party, or decline its invitation."""
        await self._stubs.party.LeaveParty(party_pb2.LeavePartyRequest(party_id=party_id))

    async def remove(self, party_id: str, player_id: str) -> None:
        """As the leader, remove a member or withdraw an invitation."""
        request = party_pb2.RemoveFromPartyRequest(party_id=party_id, player_id=player_id)
        await self._stubs.party.RemoveFromParty(request)
