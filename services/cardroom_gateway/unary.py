"""Forwards each public unary call to the service that owns it, vouching for the caller."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardroom_gateway.sessions import Sessions, bearer_token
from cardroom_proto.v1 import (
    account_pb2,
    history_pb2,
    leaderboard_pb2,
    lobby_pb2,
    looks_pb2,
    matchmaking_pb2,
    wallet_pb2,
)
from cardroom_runtime.callers import ANONYMOUS_METHODS, Caller
from cardroom_runtime.rpc_client import DEADLINE_S
from cardroom_runtime.rpc_server import Handler, method_path
from cardroom_runtime.service import Service
from cardroom_runtime.table_hosts import TableHosts

# Longer than the calls that the service makes in turn, so that its own refusal gets through.
FORWARD_DEADLINE_S = 2 * DEADLINE_S

_TABLE_HOSTS = "table"
OWNERS: dict[ServiceDescriptor, str] = {
    account_pb2.DESCRIPTOR.services_by_name["AccountService"]: "accounts",
    looks_pb2.DESCRIPTOR.services_by_name["LooksService"]: "accounts",
    wallet_pb2.DESCRIPTOR.services_by_name["WalletService"]: "ledger",
    leaderboard_pb2.DESCRIPTOR.services_by_name["LeaderboardService"]: "leaderboard",
    lobby_pb2.DESCRIPTOR.services_by_name["LobbyService"]: "lobby",
    matchmaking_pb2.DESCRIPTOR.services_by_name["MatchmakingService"]: "matchmaking",
    history_pb2.DESCRIPTOR.services_by_name["HistoryService"]: _TABLE_HOSTS,
}


class Forwarder:
    def __init__(self, service: Service, sessions: Sessions, hosts: TableHosts) -> None:
        self._service = service
        self._sessions = sessions
        self._hosts = hosts

    def admit(self, method: str, headers: Mapping[str, str], peer: str) -> Caller:
        address = _host_of(peer)
        if method in ANONYMOUS_METHODS:
            return Caller(address=address)
        identity = self._sessions.identify(bearer_token(headers))
        return Caller(identity.player_id, identity.session_id, address)

    def handlers(self, descriptor: ServiceDescriptor) -> dict[str, Handler]:
        return {method.name: partial(self._forward, method) for method in descriptor.methods}

    async def _forward(self, method: MethodDescriptor, request: Any, caller: Caller) -> Message:
        async def send(channel: grpc.aio.Channel) -> Message:
            call: grpc.aio.UnaryUnaryMultiCallable[Message, Message] = channel.unary_unary(
                method_path(method),
                type(request).SerializeToString,
                GetMessageClass(method.output_type).FromString,
            )
            return await call(request, metadata=caller.headers(), timeout=FORWARD_DEADLINE_S)

        owner = OWNERS[method.containing_service]
        if owner != _TABLE_HOSTS:
            return await send(self._service.channel(owner))
        if "table_id" in method.input_type.fields_by_name:
            return await self._hosts.route(request.table_id, send)
        return await send(self._service.channel_to(self._hosts.front_door(request.game)))


def _host_of(peer: str) -> str:
    """From gRPC's `ipv4:HOST:PORT` or `ipv6:[HOST]:PORT`."""
    return unquote(peer).partition(":")[2].rpartition(":")[0].strip("[]")
