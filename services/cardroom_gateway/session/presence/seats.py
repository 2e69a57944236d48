"""Who sits at each listed table. No other table is ever kept here, so none can be given away."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from cardroom_proto.internal.v1.lobby_pb2 import ListListedTablesRequest
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.presence_pb2 import FriendTable
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.tables.facts import is_listed, occupancy, people_staying
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.feeds.follower import Follower

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.lobby_pb2_grpc import TableDirectoryServiceAsyncStub


class _Listing(NamedTuple):
    created_at_ms: int
    id: str
    game: str
    stake_cents: int
    has_room: bool
    player_ids: tuple[str, ...]


class Seats:
    def __init__(self, on_change: Callable[[Iterable[str]], None]) -> None:
        """`on_change` is given players whose table may have changed."""
        self._on_change = on_change
        self._by_table: dict[str, _Listing] = {}
        self._by_player: dict[str, tuple[_Listing, ...]] = {}
        # For each game that is being loaded, the tables of which its feed has told meanwhile.
        self._heard: dict[str, set[str]] = {}

    def table_of(self, player_id: str) -> FriendTable | None:
        if not (listings := self._by_player.get(player_id)):
            return None
        _, table_id, game, stake_cents, has_room, _ = max(listings)
        return FriendTable(id=table_id, game=game, stake_cents=stake_cents, has_room=has_room)

    def hear(self, table: Table) -> None:
        """An entry of a game's feed."""
        if is_listed(table):
            if (heard := self._heard.get(table.config.game)) is not None:
                heard.add(table.id)
            self._apply(table)

    async def load(
        self, lobby: "TableDirectoryServiceAsyncStub", game: str, feed: Follower[Table]
    ) -> None:
        """Asks the lobby for the tables that last changed before `feed` began to be followed."""
        heard = self._heard[game] = set()
        await feed.caught_up.wait()
        request, backoff = ListListedTablesRequest(game=game), Backoff(longest_s=5)
        needed_cursor = feed.cursor or 0
        while True:
            with suppress(Refusal):
                page = await lobby.ListListedTables(request)
                if page.feed_cursor >= needed_cursor:
                    if not page.tables:
                        break
                    for table in page.tables:
                        if table.id not in heard:
                            self._apply(table)
                    request.after_id = page.tables[-1].id
                    continue
            await asyncio.sleep(backoff.delay_s())
        del self._heard[game]

    def _apply(self, table: Table) -> None:
        if (old := self._by_table.pop(table.id, None)) is not None:
            for player_id in old.player_ids:
                if rest := tuple(one for one in self._by_player.pop(player_id) if one is not old):
                    self._by_player[player_id] = rest
            self._on_change(old.player_ids)
        if not table.closed and (player_ids := tuple(people_staying(table))):
            game, stake_cents = table.config.game, table.config.stake_cents
            has_room = occupancy(table).has_room
            new = _Listing(table.created_at_ms, table.id, game, stake_cents, has_room, player_ids)
            self._by_table[table.id] = new
            for player_id in player_ids:
                self._by_player[player_id] = (*self._by_player.get(player_id, ()), new)
            self._on_change(player_ids)
