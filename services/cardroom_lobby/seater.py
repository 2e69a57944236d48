"""The calls that give a player a chair or take it away. The table decides who sits where.

Each answer is held back a moment, so that the caller's next list agrees with it.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from cardroom_games.configs import uses_demo_chips
from cardroom_lobby.domain.full_hosts import FullHosts
from cardroom_lobby.store import claims, openings
from cardroom_lobby.table_follower import WINDOW_S, TableFollower, Traits, traits_of
from cardroom_proto.internal.v1 import table_host_pb2 as pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.players.ids import realm_of
from cardroom_room.service import Service
from cardroom_room.tables.facts import people_staying
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.tables.ids import no_such_table
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.sql.database import Database

Seated = TypeVar("Seated", pb.OpenTableResponse, pb.SitResponse)

_MAY_HAVE_TAKEN_EFFECT = (Reason.UNAVAILABLE, Reason.INTERNAL)


class Seater:
    def __init__(
        self,
        service: Service,
        database: Database,
        follower: TableFollower,
        hosts: TableHosts,
        max_practice_tables: int,
    ) -> None:
        self._database = database
        self._follower = follower
        self._hosts = hosts
        self._max_practice_tables = max_practice_tables
        self._full_hosts = FullHosts()
        self._openings = Batcher("lobby_openings", self._record_openings, window_s=WINDOW_S)
        self._repeats = Batcher("lobby_repeats", self._may_exist, window_s=WINDOW_S)
        service.spawn(self._openings.run())
        service.spawn(self._repeats.run())

    async def open_table(self, request: pb.OpenTableRequest) -> Table:
        """A repeat needs no room, neither on the host nor among the player's practice tables."""
        table_id, [founder] = request.table_id, request.founders
        no_room = self._full_hosts.refusal_of(self._hosts.address_of(table_id), time.monotonic())
        if no_room and not any(await self._repeats.submit([table_id])):
            raise no_room
        is_new = self._follower.traits(table_id) is None
        opened = await self._seat(
            table_id,
            founder.player_id,
            lambda: self._open(request),
            for_practice=uses_demo_chips(request.config) and is_new,
        )
        return opened.table

    async def sit(self, request: pb.SitRequest) -> pb.SitResponse:
        table_id, player_id = request.table_id, request.entrant.player_id
        traits = await self._traits(table_id, player_id)
        if traits.realm not in (None, realm_of(player_id)):
            raise no_such_table()
        return await self._seat(
            table_id,
            player_id,
            lambda: self._hosts.call(table_id, lambda host: host.Sit(request)),
            for_practice=traits.practice,
        )

    async def stand(self, request: pb.StandRequest) -> pb.StandResponse:
        with self._follower.expecting(request.table_id, request.player_id, staying=False) as shown:
            stood = await self._hosts.call(request.table_id, lambda host: host.Stand(request))
            await shown()
        return stood

    async def _open(self, request: pb.OpenTableRequest) -> pb.OpenTableResponse:
        [opening_id] = await self._openings.submit([request.table_id])
        try:
            return await self._hosts.call(request.table_id, lambda host: host.OpenTable(request))
        except Refusal as refusal:
            if refusal.reason == Reason.OVERLOADED:
                address = self._hosts.address_of(request.table_id)
                self._full_hosts.note(address, refusal, time.monotonic())
                with suppress(Refusal):  # it runs out by itself
                    await self._database.write(lambda sql: openings.drop(sql, opening_id))
            raise

    async def _record_openings(self, table_ids: Sequence[str]) -> list[str]:
        return await self._database.write(lambda sql: openings.record(sql, table_ids))

    async def _may_exist(self, table_ids: Sequence[str]) -> list[bool]:
        return await self._database.read(lambda sql: openings.may_exist(sql, table_ids))

    async def _traits(self, table_id: str, player_id: str) -> Traits:
        if traits := self._follower.traits(table_id):
            return traits
        show = pb.ShowTableRequest(table_id=table_id, player_id=player_id)
        table = (await self._hosts.call(table_id, lambda host: host.ShowTable(show))).table
        if table.closed:
            raise Refusal(Reason.TABLE_CLOSED, "The table has closed.")
        return traits_of(table)

    async def _seat(
        self,
        table_id: str,
        player_id: str,
        call: Callable[[], Awaitable[Seated]],
        *,
        for_practice: bool,
    ) -> Seated:
        claim_id = ""
        if for_practice:
            claim_id = await self._database.write(
                lambda sql: claims.add(sql, player_id, table_id, self._max_practice_tables)
            )
        with self._follower.expecting(table_id, player_id, staying=True) as shown:
            try:
                seated = await call()
            except Refusal as refusal:
                if refusal.reason not in _MAY_HAVE_TAKEN_EFFECT:
                    await self._drop_claim(claim_id)
                raise
            # A late retry may find the player gone.
            if player_id not in people_staying(seated.table) or await shown():
                await self._drop_claim(claim_id)
        return seated

    async def _drop_claim(self, claim_id: str) -> None:
        if claim_id:
            with suppress(Refusal):  # it runs out by itself
                await self._database.write(lambda sql: claims.drop(sql, claim_id))
