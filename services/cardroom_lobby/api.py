"""`cardroom.v1.LobbyService`. The table services decide who sits where; the lobby asks them."""

import asyncio
import time

from cardroom_games import configs, registry
from cardroom_lobby import catalogue, codes, directory
from cardroom_lobby.chairs import is_staying
from cardroom_lobby.settings import LobbySettings
from cardroom_proto.internal.v1 import table_host_pb2 as host_pb2
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import lobby_pb2
from cardroom_proto.v1.table_pb2 import TABLE_KIND_MATCHED, Table, TableConfig
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.callers import Caller
from cardroom_runtime.database import Database
from cardroom_runtime.fields import check_key
from cardroom_runtime.follower import POLL_S
from cardroom_runtime.table_hosts import TableHosts
from cardroom_runtime.table_ids import table_id_for

# Long enough for the lists to catch up even with NATS down.
LIST_PATIENCE_S = POLL_S + 0.5


class LobbyApi:
    def __init__(self, settings: LobbySettings, database: Database, hosts: TableHosts) -> None:
        self._settings = settings
        self._database = database
        self._hosts = hosts
        self._games = lobby_pb2.ListGamesResponse(
            games=[catalogue.describe_game(g, settings.max_bot_stake_cents) for g in settings.games]
        )

    async def list_games(
        self, _request: lobby_pb2.ListGamesRequest, _caller: Caller
    ) -> lobby_pb2.ListGamesResponse:
        return self._games

    async def preview_table(
        self, request: lobby_pb2.PreviewTableRequest, _caller: Caller
    ) -> lobby_pb2.PreviewTableResponse:
        config = self._resolve(request.config)
        stake = catalogue.describe_stake(config, self._settings.max_bot_stake_cents)
        return lobby_pb2.PreviewTableResponse(config=config, stake=stake)

    async def create_table(
        self, request: lobby_pb2.CreateTableRequest, caller: Caller
    ) -> lobby_pb2.CreateTableResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        config = self._resolve(request.config)
        if config.kind == TABLE_KIND_MATCHED:
            raise invalid("kind", "may not be matched: only quick play opens such tables")
        if request.bot_count >= config.chair_count:
            raise invalid("bot_count", f"may be at most {config.chair_count - 1} at this table")
        if request.bot_count and request.fill_with_bots:
            raise invalid("bot_count", "must be 0 with `fill_with_bots`")
        game = registry.get(config.game)
        stack_cents = configs.stack_cents(game, config.stake_cents, request.stack_cents)
        opening = host_pb2.OpenTableRequest(
            table_id=await self._new_table_id(config.game, caller.player_id, key),
            config=config,
            founders=[host_pb2.Entrant(player_id=caller.player_id, stack_cents=stack_cents)],
            bot_count=config.chair_count - 1 if request.fill_with_bots else request.bot_count,
            fill_to=config.chair_count if request.fill_with_bots else 0,
        )
        opened = await self._hosts.call(opening.table_id, lambda host: host.OpenTable(opening))
        code = await self._invitation_code(opened.table)
        if is_staying(opened.table, caller.player_id):  # a late retry may find them gone
            await self._until_lists_show(opening.table_id, caller.player_id, staying=True)
        return lobby_pb2.CreateTableResponse(table=opened.table, invitation_code=code)

    async def list_tables(
        self, request: lobby_pb2.ListTablesRequest, _caller: Caller
    ) -> lobby_pb2.ListTablesResponse:
        if request.game:
            self._hosts.front_door(request.game)
        games = (request.game,) if request.game else self._settings.games
        tables, token = await self._database.read(
            lambda connection: directory.listed_tables(connection, games, request)
        )
        return lobby_pb2.ListTablesResponse(tables=tables, next_page_token=token)

    async def list_my_tables(
        self, request: lobby_pb2.ListMyTablesRequest, caller: Caller
    ) -> lobby_pb2.ListMyTablesResponse:
        games = self._settings.games
        tables, token = await self._database.read(
            lambda connection: directory.tables_of(
                connection, games, caller.player_id, request.page_size, request.page_token
            )
        )
        return lobby_pb2.ListMyTablesResponse(tables=tables, next_page_token=token)

    async def get_table(
        self, request: lobby_pb2.GetTableRequest, caller: Caller
    ) -> lobby_pb2.GetTableResponse:
        show = host_pb2.ShowTableRequest(table_id=request.table_id, player_id=caller.player_id)
        shown = await self._hosts.call(request.table_id, lambda host: host.ShowTable(show))
        code = await self._invitation_code(shown.table)
        return lobby_pb2.GetTableResponse(table=shown.table, invitation_code=code)

    async def accept_invitation(
        self, request: lobby_pb2.AcceptInvitationRequest, caller: Caller
    ) -> lobby_pb2.AcceptInvitationResponse:
        code = codes.read_code(request.invitation_code)
        table_id = await self._database.read(
            lambda connection: directory.invited_table_id(connection, code)
        )
        if table_id is None:
            raise Refusal("TABLE_NOT_FOUND", "No open table has this invitation code.")
        invite = host_pb2.InviteRequest(table_id=table_id, player_id=caller.player_id)
        invited = await self._hosts.call(table_id, lambda host: host.Invite(invite))
        return lobby_pb2.AcceptInvitationResponse(table=invited.table)

    async def join_table(
        self, request: lobby_pb2.JoinTableRequest, caller: Caller
    ) -> lobby_pb2.JoinTableResponse:
        sit = host_pb2.SitRequest(
            table_id=request.table_id,
            entrant=host_pb2.Entrant(player_id=caller.player_id, stack_cents=request.stack_cents),
            chair=request.chair if request.HasField("chair") else None,
            replace_bot=True,
        )
        seated = await self._hosts.call(request.table_id, lambda host: host.Sit(sit))
        await self._until_lists_show(request.table_id, caller.player_id, staying=True)
        return lobby_pb2.JoinTableResponse(table=seated.table, chair=seated.chair)

    async def leave_table(
        self, request: lobby_pb2.LeaveTableRequest, caller: Caller
    ) -> lobby_pb2.LeaveTableResponse:
        stand = host_pb2.StandRequest(
            table_id=request.table_id, player_id=caller.player_id, after_hand=request.after_hand
        )
        stood = await self._hosts.call(request.table_id, lambda host: host.Stand(stand))
        await self._until_lists_show(request.table_id, caller.player_id, staying=False)
        return lobby_pb2.LeaveTableResponse(pending=stood.pending)

    async def add_bots(
        self, request: lobby_pb2.AddBotsRequest, caller: Caller
    ) -> lobby_pb2.AddBotsResponse:
        bots = host_pb2.SeatBotsRequest(
            table_id=request.table_id, player_id=caller.player_id, bot_count=request.bot_count
        )
        seated = await self._hosts.call(request.table_id, lambda host: host.SeatBots(bots))
        return lobby_pb2.AddBotsResponse(table=seated.table)

    def _resolve(self, config: TableConfig) -> TableConfig:
        self._hosts.front_door(config.game)  # a game may be installed and yet not hosted
        return configs.resolve(config)

    async def _new_table_id(self, game: str, player_id: str, key: str) -> str:
        """A table service notices a key that is reused for its own game, but not for another."""
        ids = {name: table_id_for(name, "lobby", player_id, key) for name in self._settings.games}
        table_id = ids.pop(game)
        others = list(ids.values())
        if await self._database.read(lambda connection: directory.find(connection, others)):
            raise Refusal("KEY_REUSED", "This key has opened a table of another game.")
        return table_id

    async def _invitation_code(self, table: Table) -> str:
        """Made on first asking, so a lobby that was killed just as the table opened loses none."""
        if table.closed or directory.is_listed(table):
            return ""
        kept = await self._database.read(
            lambda connection: directory.invitation_code(connection, table.id)
        )
        return kept or await self._database.write(
            lambda connection: directory.keep_invitation_code(
                connection, table.id, codes.new_code()
            )
        )

    async def _until_lists_show(self, table_id: str, player_id: str, *, staying: bool) -> None:
        """Hold an answer back a moment, so that the caller's next list agrees with it."""
        give_up_s = time.monotonic() + LIST_PATIENCE_S
        backoff = Backoff(first_s=0.005, longest_s=0.1)
        while time.monotonic() < give_up_s:
            try:
                found = await self._database.read(
                    lambda connection: directory.find(connection, [table_id])
                )
            except Refusal:
                return  # the table has answered, and that stands
            if any(is_staying(table, player_id) for table in found) == staying:
                return
            await asyncio.sleep(backoff.delay_s())
