"""Finds the host that owns a table: any host of its game is asked, and redirects are remembered."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

import grpc
from nats.aio.msg import Msg

from cardroom_proto.internal.v1.table_host_pb2 import ReserveRoomRequest, ShardsHeld
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.rpc.redirects import follow_redirects
from cardroom_room.service import Service
from cardroom_room.settings import Settings
from cardroom_room.tables.ids import game_of, no_such_table, shard_of
from cardroom_room.topology import table_service

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceAsyncStub

T = TypeVar("T")

SHARDS_SUBJECT = "cardroom.shards"


def _new_stub(channel: grpc.aio.Channel) -> "TableHostServiceAsyncStub":
    return TableHostServiceStub(channel)


class TableHosts:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._offered_games = settings.games
        self.front_doors = {
            game: settings.address(table_service(game)) for game in settings.served_games
        }
        self._stub = cache(_new_stub)  # making one costs a third as much as a call
        self._owners: dict[tuple[str, int], str] = {}
        self.on_announcement: Callable[[ShardsHeld], None] = lambda _: None
        service.spawn(service.bus.subscribe(SHARDS_SUBJECT, self._hear))

    async def _hear(self, message: Msg) -> None:
        """Only a short cut: if it is dropped, a redirect or a timeout finds the host later."""
        held = ShardsHeld.FromString(message.data)
        if held.game in self.front_doors:
            self._owners.update({(held.game, shard): held.host for shard in held.shards})
            self.on_announcement(held)

    def front_door(self, game: str, *, even_retired: bool = False) -> str:
        """The configured address of a game's hosts."""
        offered = self._offered_games
        if game not in (self.front_doors if even_retired else offered):
            hosted = ", ".join(offered)
            raise Refusal(Reason.UNKNOWN_GAME, f"This server hosts only {hosted}.", field="game")
        return self.front_doors[game]

    def address_of(self, table_id: str) -> str:
        game = game_of(table_id)
        if game not in self.front_doors:
            raise no_such_table()
        return self._owners.get((game, shard_of(table_id))) or self.front_doors[game]

    def learn(self, table_id: str, owner: str) -> None:
        """Note a redirect. An empty owner sends the next attempt to the front door."""
        self._owners[game_of(table_id), shard_of(table_id)] = owner

    async def call(
        self, table_id: str, send: Callable[["TableHostServiceAsyncStub"], Awaitable[T]]
    ) -> T:
        """Make a `TableHostService` call to the table's owner."""
        return await self.route(table_id, lambda channel: send(self._stub(channel)))

    async def reserve_room(self, controller: str, table_ids: Sequence[str], keep_ms: int) -> None:
        """Have each host keep room for its share of these tables, which are of one game."""
        ask = ReserveRoomRequest(controller=controller, table_ids=table_ids, keep_ms=keep_ms)
        while ask.table_ids:
            answer = await self.call(ask.table_ids[0], lambda host: host.ReserveRoom(ask))
            ask.table_ids[:] = answer.other_table_ids

    async def route(self, table_id: str, send: Callable[[grpc.aio.Channel], Awaitable[T]]) -> T:
        owner = self.address_of(table_id)
        try:
            return await follow_redirects(
                lambda address: send(self._service.channel_to(address)),
                self.front_doors[game_of(table_id)],
                owner,
                partial(self.learn, table_id),
            )
        except Refusal as refusal:
            if refusal.reason != Reason.UNAVAILABLE:
                raise
        # A new refusal, so that no client learns a host's address.
        raise Refusal(Reason.UNAVAILABLE, "The table is not answering just now.")
