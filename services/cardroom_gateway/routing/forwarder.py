"""Forwards each public unary call to the service that owns it, vouching for the caller.

Requests and responses pass through as bytes, whichever protocol brought them.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from cardroom_gateway.limits.calls import AnonymousLimits, CallsInFlight
from cardroom_gateway.public_api import (
    GET_BRAND,
    LEADERBOARD,
    LIST_HANDS,
    LIST_NOTICES,
    TABLE_HOSTS,
    Method,
    brand_of,
)
from cardroom_gateway.routing.anonymous import AnonymousReads
from cardroom_gateway.routing.notices import list_all_notices
from cardroom_gateway.settings import GatewaySettings
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.brand_pb2 import GetBrandResponse
from cardroom_proto.v1.history_pb2 import ListHandsRequest, ListHandsResponse
from cardroom_room.hand_lists import list_all_hands
from cardroom_room.rpc.bundles import Bundler
from cardroom_room.rpc.callers import Caller
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.tables.ids import game_of
from cardroom_room.topology import table_service
from cardroom_runtime.rpc.client import DEADLINE_S

# Longer than the calls that the service makes in turn, so that its own refusal gets through.
FORWARD_DEADLINE_S = 2 * DEADLINE_S


class Forwarder:
    def __init__(self, service: Service, settings: GatewaySettings, hosts: TableHosts) -> None:
        self._games = settings.served_games
        self._brand = GetBrandResponse(brand=brand_of(settings)).SerializeToString()
        self._service = service
        self._hosts = hosts
        self._in_flight = CallsInFlight(settings)
        self._rankings = Bundler(LEADERBOARD, service.channel(LEADERBOARD))
        service.spawn(self._rankings.run())
        # Bundles of their own, so that no player's call queues behind them.
        self._open_rankings = Bundler(f"{LEADERBOARD}_anonymous", service.channel(LEADERBOARD))
        service.spawn(self._open_rankings.run())
        self.anonymous = AnonymousReads(AnonymousLimits(settings), self._ask_as_nobody)

    async def forward(self, method: Method, data: bytes, caller: Caller) -> bytes:
        if method is GET_BRAND or (method.is_open_read and not caller.player_id):
            return (await self.anonymous.read(method, data)).data
        if method.owner == LEADERBOARD:
            call = partial(self._rankings.call, method.path, data, caller)
            return await self._counted(LEADERBOARD, call)
        send = partial(_send, method.path, data, caller)
        if method.owner != TABLE_HOSTS:
            return await self._counted(
                method.owner, lambda: send(self._service.channel(method.owner))
            )
        request = _read(method, data)
        if "table_id" in request.DESCRIPTOR.fields_by_name:
            self._hosts.address_of(request.table_id)  # refuses a game that is not hosted
            service = table_service(game_of(request.table_id))
            return await self._counted(service, lambda: self._hosts.route(request.table_id, send))
        if method is LIST_HANDS and not request.game:
            ask = partial(self._list_hands, caller)
            return (await list_all_hands(request, self._games, ask)).SerializeToString()
        if method is LIST_NOTICES and not request.game:
            ask_one = partial(self._ask_game, send=partial(send, deadline_s=DEADLINE_S))
            return (await list_all_notices(self._games, ask_one)).SerializeToString()
        return await self._ask_game(request.game, send)

    async def _ask_as_nobody(self, method: Method, data: bytes) -> bytes:
        if method is GET_BRAND:
            _read(method, data)
            return self._brand
        if method.owner == LEADERBOARD:
            return await self._open_rankings.call(method.path, data, Caller())
        return await _send(method.path, data, Caller(), self._service.channel(method.owner))

    async def _ask_game(
        self, game: str, send: Callable[[grpc.aio.Channel], Awaitable[bytes]]
    ) -> bytes:
        channel = self._service.channel_to(self._hosts.front_door(game, even_retired=True))
        return await self._counted(table_service(game), lambda: send(channel))

    async def _list_hands(self, caller: Caller, request: ListHandsRequest) -> ListHandsResponse:
        data = request.SerializeToString()
        # A stalled game is given up while the client still waits for the other games' hands.
        send = partial(_send, LIST_HANDS.path, data, caller, deadline_s=DEADLINE_S)
        return ListHandsResponse.FromString(await self._ask_game(request.game, send))

    async def _counted(self, service: str, call: Callable[[], Awaitable[bytes]]) -> bytes:
        self._in_flight.take(service)
        try:
            return await call()
        finally:
            self._in_flight.release(service)


def _read(method: Method, data: bytes) -> Any:
    try:
        return method.request_type.FromString(data)
    except DecodeError:
        problem = f"The request is not a {method.request_type.__name__}."
        raise Refusal(Reason.INVALID_ARGUMENT, problem) from None


async def _send(
    path: str,
    data: bytes,
    caller: Caller,
    channel: grpc.aio.Channel,
    deadline_s: float = FORWARD_DEADLINE_S,
) -> bytes:
    call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(path)
    return await call(data, metadata=caller.headers(), timeout=deadline_s)
