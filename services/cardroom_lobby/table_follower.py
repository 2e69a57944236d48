"""Follows the table services' feeds into the lobby's lists, and lets a call wait for them."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cardroom_games.configs import uses_demo_chips
from cardroom_lobby.store import tables
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.service import Service
from cardroom_room.tables.facts import people_staying, realm_of_table
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.feeds.follower import POLL_S
from cardroom_runtime.sql.database import Database

# Long enough for the lists to catch up even with NATS down.
PATIENCE_S = POLL_S + 0.5
FIRST_LOOK_S = 0.1
WINDOW_S = 0.05
REMEMBERED_TABLES = 10_000


class Traits(NamedTuple):
    """What never changes about a table."""

    practice: bool
    realm: str | None


def traits_of(table: Table) -> Traits:
    return Traits(uses_demo_chips(table.config), realm_of_table(table))


@dataclass(frozen=True, slots=True, eq=False)
class _Expectation:
    table_id: str
    player_id: str
    staying: bool
    met: asyncio.Event

    def check(self, table: Table | None) -> None:
        if (table is not None and self.player_id in people_staying(table)) == self.staying:
            self.met.set()


class TableFollower:
    def __init__(self, service: Service, database: Database) -> None:
        self._service = service
        self._database = database
        self._traits: OrderedDict[str, Traits] = OrderedDict()
        self._expected: dict[str, set[_Expectation]] = {}
        self._lookups = Batcher("lobby_lookups", self._read, window_s=WINDOW_S)
        service.spawn(self._lookups.run())

    async def follow(self, games: Sequence[str]) -> None:
        projection = tables.LobbyProjection()
        await projection.follow(self._service, self._database, games, WINDOW_S, self._applied)

    async def find(self, table_ids: Sequence[str]) -> list[Table | None]:
        return await self._lookups.submit(table_ids)

    def traits(self, table_id: str) -> Traits | None:
        """Those of a table that has lately changed."""
        return self._traits.get(table_id)

    def _remember(self, table: Table) -> None:
        if table.closed:
            self._traits.pop(table.id, None)
        elif table.id not in self._traits and (traits := traits_of(table)).realm is not None:
            self._traits[table.id] = traits
            if len(self._traits) > REMEMBERED_TABLES:
                self._traits.popitem(last=False)

    @contextmanager
    def expecting(
        self, table_id: str, player_id: str, *, staying: bool
    ) -> Iterator[Callable[[], Awaitable[bool]]]:
        """Enter it before calling the table, whose feed may outrun its answer.

        What it gives waits a moment for the lists to show the change, and says whether they do.
        """
        expectation = _Expectation(table_id, player_id, staying, asyncio.Event())
        of_table = self._expected.setdefault(table_id, set())
        of_table.add(expectation)
        try:
            yield partial(self._shown, expectation)
        finally:
            of_table.remove(expectation)
            if not of_table:
                del self._expected[table_id]

    async def _shown(self, expectation: _Expectation) -> bool:
        """It also reads the lists, since a repeat changes nothing and replicas share the feed."""
        give_up_s, wait_s = time.monotonic() + PATIENCE_S, FIRST_LOOK_S
        while not expectation.met.is_set() and (left_s := give_up_s - time.monotonic()) > 0:
            try:
                async with asyncio.timeout(min(wait_s, left_s)):
                    await expectation.met.wait()
            except TimeoutError:
                with suppress(Refusal):  # the table has answered, and that stands
                    expectation.check(*await self.find([expectation.table_id]))
            wait_s *= 2
        return expectation.met.is_set()

    async def _applied(self, changes: list[Table]) -> None:
        for table in {table.id: table for table in changes}.values():
            self._remember(table)
            for expectation in self._expected.get(table.id, ()):
                expectation.check(None if table.closed else table)

    async def _read(self, table_ids: Sequence[str]) -> list[Table | None]:
        found = await self._database.read(lambda connection: tables.find(connection, table_ids))
        return [found.get(table_id) for table_id in table_ids]
