"""Friends: requests, settings, the friends' board, and your record against each."""

from collections.abc import AsyncIterator

from cardroom_client.rpc.session import Session
from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_proto.v1 import friends_pb2 as pb
from cardroom_proto.v1.leaderboard_pb2 import Board, ListAmongRequest, Standing
from cardroom_proto.v1.profile_pb2 import Profile

MAX_AMONG = 200


class Friends:
    def __init__(self, stubs: Stubs, stream: PlayStream, session: Session) -> None:
        self._stream = stream
        self._stub = stubs.friends
        self._leaderboard = stubs.leaderboard
        self._session = session

    async def code(self) -> str:
        """The code by which others can ask to be your friend."""
        return (await self._stub.GetFriendCode(pb.GetFriendCodeRequest())).code

    async def replace_code(self) -> str:
        """A new code. The old one stops working."""
        request = pb.ReplaceFriendCodeRequest(code=await self.code())
        return (await self._stub.ReplaceFriendCode(request)).code

    async def look_up(self, code: str) -> Profile:
        return (await self._stub.LookUpFriendCode(pb.LookUpFriendCodeRequest(code=code))).player

    async def request(self, player_id: str) -> pb.SendFriendRequestResponse:
        """Ask a player to be friends. If they have already asked you, the answer has `friends`."""
        return await self._stub.SendFriendRequest(pb.SendFriendRequestRequest(player_id=player_id))

    async def request_by_code(self, code: str) -> pb.SendFriendRequestResponse:
        return await self._stub.SendFriendRequest(pb.SendFriendRequestRequest(code=code))

    async def accept(self, player_id: str) -> None:
        await self._stub.AcceptFriendRequest(pb.AcceptFriendRequestRequest(player_id=player_id))

    async def decline(self, player_id: str) -> None:
        """The sender is not told."""
        await self._stub.DeclineFriendRequest(pb.DeclineFriendRequestRequest(player_id=player_id))

    async def cancel(self, player_id: str) -> None:
        await self._stub.CancelFriendRequest(pb.CancelFriendRequestRequest(player_id=player_id))

    async def remove(self, player_id: str) -> None:
        await self._stub.RemoveFriend(pb.RemoveFriendRequest(player_id=player_id))

    async def update_settings(
        self, *, requests_off: bool | None = None, appear_offline: bool | None = None
    ) -> pb.FriendSettings:
        """Changes those that are given."""
        request = pb.UpdateFriendSettingsRequest(
            requests_off=requests_off, appear_offline=appear_offline
        )
        return (await self._stub.UpdateFriendSettings(request)).settings

    async def board(self, board: Board) -> list[Standing]:
        """You and your friends, ranked among yourselves. Those not on the board are left out."""
        friends = (await self.list()).friends
        ids = [self._session.profile.player_id, *(friend.player.player_id for friend in friends)]
        request = ListAmongRequest(board=board, player_ids=ids[:MAX_AMONG])
        return [*(await self._leaderboard.ListAmong(request)).standings]

    async def records(self) -> pb.ListFriendRecordsResponse:
        """Your record against each friend with whom you have played for chips."""
        return await self._stub.ListFriendRecords(pb.ListFriendRecordsRequest())

    async def follow(self) -> AsyncIterator[pb.ListFriendsResponse]:
        """What `list` gives: now, and again whenever it may have changed."""
        async for _ in self._stream.news("friends_changed"):
            yield await self.list()

    async def list(self) -> pb.ListFriendsResponse:
        """Your friends, the requests that you have received and sent, and your settings."""
        return await self._stub.ListFriends(pb.ListFriendsRequest())
