"""Hands tournaments the time. It sleeps until one is due, and for good if none is."""

import asyncio
import math
import time
from contextlib import suppress

from nats.aio.msg import Msg

from cardroom_proto.internal.v1.table_host_pb2 import GetConditionsRequest
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.tournament_news import EVERY_TOURNAMENT_SUBJECT
from cardroom_runtime.sql.database import Database
from cardroom_tournament.director import Director
from cardroom_tournament.domain import clock, inputs
from cardroom_tournament.store import queries
from cardroom_tournament.store.transaction import Change

SHORTEST_SLEEP_S = 0.2  # so that many tournaments' ticks share a commit
# The wall clock may be set meanwhile, and a replica may die with its news untold.
LONGEST_SLEEP_S = 60.0
PATIENCE_S = 1.0


class Ticker:
    def __init__(
        self, service: Service, database: Database, director: Director, hosts: TableHosts
    ) -> None:
        self._service = service
        self._database = database
        self._director = director
        self._hosts = hosts
        self._may_have_replicas = database.path is None
        self._wake_at_s = math.inf
        self._is_sooner = asyncio.Event()
        director.on_change.append(self._note)
        if self._may_have_replicas:
            service.spawn(service.bus.subscribe(EVERY_TOURNAMENT_SUBJECT, self._hear))

    async def run(self) -> None:
        while True:
            self._wake_at_s = math.inf
            try:
                await self._tick()
            except Refusal:
                self._wake_in(clock.TICK_MS / 1000)
            await asyncio.sleep(SHORTEST_SLEEP_S)
            while (left_s := self._wake_at_s - time.monotonic()) > 0:
                self._is_sooner.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if left_s == math.inf else left_s):
                        await self._is_sooner.wait()

    def _note(self, change: Change) -> None:
        if change.due_in_ms is not None:
            self._wake_in(change.due_in_ms / 1000)

    async def _hear(self, _message: Msg) -> None:
        """Another replica may have started something, which this one must carry on if it dies."""
        self._wake_in(clock.TICK_MS / 1000)

    def _wake_in(self, seconds: float) -> None:
        if (at_s := time.monotonic() + min(seconds, LONGEST_SLEEP_S)) < self._wake_at_s:
            self._wake_at_s = at_s
            self._is_sooner.set()

    async def _tick(self) -> None:
        due = await self._database.read(queries.due)
        if due.next_in_ms is not None:
            self._wake_in(due.next_in_ms / 1000)
        elif self._may_have_replicas:
            self._wake_in(LONGEST_SLEEP_S)
        games = list(set(due.games_by_id.values()))
        ticks = dict(zip(games, await asyncio.gather(*map(self._tick_for, games)), strict=True))
        await asyncio.gather(
            *(self._director.tell(each, ticks[game]) for each, game in due.games_by_id.items())
        )

    async def _tick_for(self, game: str) -> inputs.Tick:
        try:
            channel = self._service.channel_to(self._hosts.front_door(game, even_retired=True))
            ask = TableHostServiceStub(channel).GetConditions
            conditions = await ask(GetConditionsRequest(), timeout=PATIENCE_S)
        except Refusal:
            return inputs.Tick(tables_are_up=False)
        return inputs.Tick(conditions.up, conditions.in_maintenance)
