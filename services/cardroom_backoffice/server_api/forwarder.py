"""Sends a call to the service that owns its method, as the operator."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import grpc
from google.protobuf.message import Message

from cardroom_backoffice.domain.methods import TABLE_HOSTS, Method
from cardroom_backoffice.server_api.player_hands import list_hands_of_all_games
from cardroom_backoffice.settings import BackofficeSettings
from cardroom_proto.operator.v1.table_pb2 import ListPlayerHandsRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.words import one_of
from cardroom_room.rpc.redirects import follow_redirects
from cardroom_room.service import Service
from cardroom_room.tables.ids import game_of, no_such_table
from cardroom_room.topology import BACKOFFICE, table_service
from cardroom_runtime.rpc.client import open_channel
from cardroom_runtime.rpc.headers import OPERATOR_HEADER

Send = Callable[[str], Awaitable[bytes]]  # to an address


class Forwarder:
    def __init__(self, service: Service, settings: BackofficeSettings) -> None:
        self._service = service
        self._settings = settings
        self._operator_key = settings.key("operator_key")
        self._channels: dict[str, grpc.aio.Channel] = {}

    async def forward(
        self, method: Method, request: Message, operator: str, timeout_s: float
    ) -> bytes:
        """None of the caller's own headers goes with it, so `operator` can't be forged."""

        async def send(address: str) -> bytes:
            call: Any = self._channel_to(address).unary_unary(method.path)
            headers = [(OPERATOR_HEADER, quote(operator))]
            reply: bytes = await call(
                request.SerializeToString(), timeout=timeout_s, metadata=headers
            )
            return reply

        if isinstance(request, ListPlayerHandsRequest) and not request.game:
            forward = partial(self.forward, method, operator=operator, timeout_s=timeout_s)
            return await list_hands_of_all_games(request, self._settings.served_games, forward)
        if method.owner == TABLE_HOSTS:
            return await self._to_tables(request, send)
        if method.owner == BACKOFFICE:  # this very replica
            return await send(self._settings.local_address(self._service.grpc_port))
        return await send(self._settings.address(method.owner))

    async def _to_tables(self, request: Message, send: Send) -> bytes:
        games = self._settings.served_games
        if game := getattr(request, "game", ""):
            if game not in games:
                message = f"This server hosts only {', '.join(games)}."
                raise Refusal(Reason.UNKNOWN_GAME, message, field="game")
            return await self._to_game(game, send)
        if hasattr(request, "table_id"):
            if (game := game_of(request.table_id)) not in games:
                raise no_such_table()
            return await self._to_game(game, send)
        if hasattr(request, "hand_id"):
            return await self._to_any_game(send)
        raise invalid("game", f"must be {one_of(games)}")

    async def _to_any_game(self, send: Send) -> bytes:
        """A hand's id doesn't name its game."""
        failure = Refusal(Reason.NOT_FOUND, "No finished hand has this id.")
        for game in self._settings.served_games:
            try:
                return await self._to_game(game, send)
            except Refusal as refusal:
                if refusal.reason != Reason.NOT_FOUND:
                    failure = refusal  # another game may have it yet
        raise failure

    async def _to_game(self, game: str, send: Send) -> bytes:
        try:
            return await follow_redirects(send, self._settings.address(table_service(game)))
        except Refusal as refusal:
            refusal.metadata.pop("owner", None)  # the caller can't go there
            raise

    def _channel_to(self, address: str) -> grpc.aio.Channel:
        if address not in self._channels:
            self._channels[address] = open_channel(address, self._operator_key, self._settings)
            self._service.on_stop.push_async_callback(self._channels[address].close)
        return self._channels[address]
