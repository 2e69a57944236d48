"""Unary calls through a gateway. The players of a process share one channel to each."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

import grpc
from google.protobuf.message import Message

from cardroom_client.rpc.channel import open_channel
from cardroom_client.rpc.endpoints import Endpoints
from cardroom_loadtest.load.generator.context import Context
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2_grpc import AccountServiceStub
from cardroom_proto.v1.friends_pb2_grpc import FriendServiceStub
from cardroom_proto.v1.leaderboard_pb2_grpc import LeaderboardServiceStub
from cardroom_proto.v1.lobby_pb2_grpc import LobbyServiceStub
from cardroom_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceStub
from cardroom_proto.v1.tournament_pb2_grpc import TournamentServiceStub
from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceStub

M = TypeVar("M", bound=Message)
Method = Callable[..., Awaitable[M]]

CALL_TIMEOUT_S = 30.0


def is_for_our_address(refusal: Refusal) -> bool:
    """All our players share one address, and would take hours to get in at one address's pace."""
    return refusal.metadata.get("setting", "").endswith("_per_address")


class GatewayCalls:
    def __init__(self, context: Context, gateway: Endpoints) -> None:
        self.gateway = gateway
        self._context = context
        channel = open_channel(gateway)
        self.accounts = AccountServiceStub(channel)
        self.friends = FriendServiceStub(channel)
        self.leaderboard = LeaderboardServiceStub(channel)
        self.lobby = LobbyServiceStub(channel)
        self.matchmaking = MatchmakingServiceStub(channel)
        self.tournaments = TournamentServiceStub(channel)
        self.wallet = WalletServiceStub(channel)

    async def call_once(self, method: Method[M], request: Message, token: str = "") -> M:
        """`method` belongs to one of the stubs above. Raises `Refusal`."""
        headers = (("authorization", f"Bearer {token}"),) if token else ()
        try:
            return await method(request, metadata=headers, timeout=CALL_TIMEOUT_S)
        except grpc.aio.AioRpcError as error:
            raise Refusal.from_rpc_error(error) from None

    async def call(self, method: Method[M], request: Message, token: str = "") -> M:
        """Counts each refusal as an error, and follows retry hints while patience lasts."""
        give_up_s = math.inf
        while True:
            try:
                return await self.call_once(method, request, token)
            except Refusal as refusal:
                self._context.refused(type(request).__name__.removesuffix("Request"), refusal)
                give_up_s = min(give_up_s, monotonic() + self._context.plan.patience_s)
                if monotonic() + (wait_s := self.hinted_wait_s(refusal)) > give_up_s:
                    raise
                await asyncio.sleep(wait_s)

    def hinted_wait_s(self, refusal: Refusal) -> float:
        """For ever, if a retry can't help. Those refused together don't come back together."""
        if refusal.retry_after_ms is None or is_for_our_address(refusal):
            return math.inf
        return max(refusal.retry_after_ms, 50) / 1000 * self._context.rng.uniform(1, 1.5)
