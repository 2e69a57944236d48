"""The generated stubs, with the token added and failures raised as `Refusal`."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import grpc

from cardroom_client.rpc.channel import Channel
from cardroom_client.rpc.retries import retrying
from cardroom_client.rpc.session import Session
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2_grpc import AccountServiceStub
from cardroom_proto.v1.brand_pb2_grpc import BrandServiceStub
from cardroom_proto.v1.friends_pb2_grpc import FriendServiceStub
from cardroom_proto.v1.history_pb2_grpc import HistoryServiceStub
from cardroom_proto.v1.inbox_pb2_grpc import InboxServiceStub
from cardroom_proto.v1.leaderboard_pb2_grpc import LeaderboardServiceStub
from cardroom_proto.v1.lobby_pb2_grpc import LobbyServiceStub
from cardroom_proto.v1.looks_pb2_grpc import LooksServiceStub
from cardroom_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceStub
from cardroom_proto.v1.party_pb2_grpc import PartyServiceStub
from cardroom_proto.v1.tournament_pb2_grpc import TournamentServiceStub
from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceStub

if TYPE_CHECKING:
    from cardroom_proto.v1.account_pb2_grpc import AccountServiceAsyncStub
    from cardroom_proto.v1.brand_pb2_grpc import BrandServiceAsyncStub
    from cardroom_proto.v1.friends_pb2_grpc import FriendServiceAsyncStub
    from cardroom_proto.v1.history_pb2_grpc import HistoryServiceAsyncStub
    from cardroom_proto.v1.inbox_pb2_grpc import InboxServiceAsyncStub
    from cardroom_proto.v1.leaderboard_pb2_grpc import LeaderboardServiceAsyncStub
    from cardroom_proto.v1.lobby_pb2_grpc import LobbyServiceAsyncStub
    from cardroom_proto.v1.looks_pb2_grpc import LooksServiceAsyncStub
    from cardroom_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceAsyncStub
    from cardroom_proto.v1.party_pb2_grpc import PartyServiceAsyncStub
    from cardroom_proto.v1.tournament_pb2_grpc import TournamentServiceAsyncStub
    from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceAsyncStub


class Stubs:
    """Each method takes a request and, optionally, `timeout` in seconds."""

    def __init__(
        self, channel: Channel, session: Session | None, deadline_s: float, *, retry: bool
    ) -> None:
        self._calls = cast(grpc.aio.Channel, _Calls(channel, session, deadline_s, retry))

    @cached_property
    def account(self) -> "AccountServiceAsyncStub":
        return AccountServiceStub(self._calls)

    @cached_property
    def brand(self) -> "BrandServiceAsyncStub":
        return BrandServiceStub(self._calls)

    @cached_property
    def friends(self) -> "FriendServiceAsyncStub":
        return FriendServiceStub(self._calls)

    @cached_property
    def history(self) -> "HistoryServiceAsyncStub":
        return HistoryServiceStub(self._calls)

    @cached_property
    def inbox(self) -> "InboxServiceAsyncStub":
        return InboxServiceStub(self._calls)

    @cached_property
    def leaderboard(self) -> "LeaderboardServiceAsyncStub":
        return LeaderboardServiceStub(self._calls)

    @cached_property
    def lobby(self) -> "LobbyServiceAsyncStub":
        return LobbyServiceStub(self._calls)

    @cached_property
    def looks(self) -> "LooksServiceAsyncStub":
        return LooksServiceStub(self._calls)

    @cached_property
    def matchmaking(self) -> "MatchmakingServiceAsyncStub":
        return MatchmakingServiceStub(self._calls)

    @cached_property
    def party(self) -> "PartyServiceAsyncStub":
        return PartyServiceStub(self._calls)

    @cached_property
    def tournament(self) -> "TournamentServiceAsyncStub":
        return TournamentServiceStub(self._calls)

    @cached_property
    def wallet(self) -> "WalletServiceAsyncStub":
        return WalletServiceStub(self._calls)


class _Calls:
    """As much of a gRPC channel as a generated stub uses."""

    def __init__(
        self, channel: Channel, session: Session | None, deadline_s: float, retry: bool
    ) -> None:
        self._channel = channel
        self._session = session
        self._deadline_s = deadline_s
        self._retry = retry

    def unary_unary(
        self,
        method: str,
        request_serializer: Callable[[Any], bytes],
        response_deserializer: Callable[[bytes], Any],
        **_: object,
    ) -> Callable[..., Awaitable[Any]]:
        async def call(request: Any, *, timeout: float | None = None) -> Any:  # noqa: ASYNC109
            # Serialised once, so that every attempt has the same idempotency key and contents.
            data = request_serializer(request)
            deadline_s = self._deadline_s if timeout is None else timeout

            def attempt(left_s: float) -> Awaitable[Any]:
                return self._attempt(method, data, response_deserializer, left_s)

            return await (retrying(attempt, deadline_s) if self._retry else attempt(deadline_s))

        return call

    async def _attempt(
        self, method: str, request: bytes, read: Callable[[bytes], Any], left_s: float
    ) -> Any:
        if self._session is None:
            return await self._channel.call(method, request, read, "", left_s)
        renewed = False
        while True:
            token = await self._session.token(left_s)
            try:
                return await self._channel.call(method, request, read, token, left_s)
            except Refusal as refusal:
                if not self._session.refused(token, refusal) or renewed:
                    raise
                renewed = True
