"""`cardroom.v1.LobbyService`. The table services decide who sits where; the lobby asks them."""

from cardroom_games import configs
from cardroom_lobby.domain import catalogue, codes, new_tables
from cardroom_lobby.inviter import Inviter
from cardroom_lobby.seater import Seater
from cardroom_lobby.settings import LobbySettings
from cardroom_lobby.store import invitations, tables
from cardroom_lobby.table_follower import TableFollower
from cardroom_proto.internal.v1 import table_host_pb2 as host_pb2
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import lobby_pb2
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PARTY, Table
from cardroom_room.players.ids import realm_of
from cardroom_room.rpc.callers import Caller
from cardroom_room.tables.facts import is_listed
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.text.fields import check_key
from cardroom_runtime.sql.database import Database


class LobbyApi:
    def __init__(
        self,
        settings: LobbySettings,
        database: Database,
        follower: TableFollower,
        seater: Seater,
        hosts: TableHosts,
        inviter: Inviter,
    ) -> None:
        self._follower = follower
        self._seater = seater
        self._inviter = inviter
        self._settings = settings
        self._database = database
        self._hosts = hosts
        self._games = lobby_pb2.ListGamesResponse(
            games=[catalogue.describe_game(game, settings) for game in settings.games]
        )

    async def list_games(
        self, _request: lobby_pb2.ListGamesRequest, _caller: Caller
    ) -> lobby_pb2.ListGamesResponse:
        return self._games

    async def preview_table(
        self, request: lobby_pb2.PreviewTableRequest, _caller: Caller
    ) -> lobby_pb2.PreviewTableResponse:
        self._hosts.front_door(request.config.game)  # a game may be installed and yet not hosted
        config = configs.resolve(request.config, self._settings.offer)
        stake = catalogue.describe_stake(config, self._settings.max_bot_stake_cents)
        return lobby_pb2.PreviewTableResponse(config=config, stake=stake)

    async def create_table(
        self, request: lobby_pb2.CreateTableRequest, caller: Caller
    ) -> lobby_pb2.CreateTableResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        self._hosts.front_door(request.config.game)
        opening = new_tables.opening_for(request, caller.player_id, self._settings.offer)
        await self._check_key_is_new(opening.config.game, caller.player_id, key)
        try:
            table = await self._seater.open_table(opening)
        except Refusal as refusal:
            if refusal.reason == Reason.KEY_REUSED:
                refusal.metadata["table_id"] = opening.table_id
            raise
        code = await self._invitation_code(table, caller)
        return lobby_pb2.CreateTableResponse(table=table, invitation_code=code)

    async def list_tables(
        self, request: lobby_pb2.ListTablesRequest, caller: Caller
    ) -> lobby_pb2.ListTablesResponse:
        if request.game:
            self._hosts.front_door(request.game)
        games = (request.game,) if request.game else self._settings.games
        realm = realm_of(caller.player_id)
        found, token = await self._database.read(
            lambda sql: tables.listed(sql, games, request, realm)
        )
        return lobby_pb2.ListTablesResponse(tables=found, next_page_token=token)

    async def list_my_tables(
        self, request: lobby_pb2.ListMyTablesRequest, caller: Caller
    ) -> lobby_pb2.ListMyTablesResponse:
        games = self._settings.served_games
        found, token = await self._database.read(
            lambda sql: tables.of_player(
                sql, games, caller.player_id, request.page_size, request.page_token
            )
        )
        return lobby_pb2.ListMyTablesResponse(tables=found, next_page_token=token)

    async def get_table(
        self, request: lobby_pb2.GetTableRequest, caller: Caller
    ) -> lobby_pb2.GetTableResponse:
        show = host_pb2.ShowTableRequest(table_id=request.table_id, player_id=caller.player_id)
        shown = await self._hosts.call(request.table_id, lambda host: host.ShowTable(show))
        code = await self._invitation_code(shown.table, caller)
        return lobby_pb2.GetTableResponse(
            table=shown.table, invitation_code=code, left_with_cents=shown.left_with_cents
        )

    async def accept_invitation(
        self, request: lobby_pb2.AcceptInvitationRequest, caller: Caller
    ) -> lobby_pb2.AcceptInvitationResponse:
        code = codes.read_code(request.invitation_code)
        invitation = await self._database.read(lambda sql: invitations.with_code(sql, code))
        if invitation is None:
            raise Refusal(Reason.TABLE_NOT_FOUND, "No open table has this invitation code.")
        invite = host_pb2.InviteRequest(
            table_id=invitation.table_id, player_id=caller.player_id, code_number=invitation.number
        )
        invited = await self._hosts.call(invitation.table_id, lambda host: host.Invite(invite))
        return lobby_pb2.AcceptInvitationResponse(table=invited.table)

    async def invite_friend(
        self, request: lobby_pb2.InviteFriendRequest, caller: Caller
    ) -> lobby_pb2.InviteFriendResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        friend_id = check_key("player_id", request.player_id)
        await self._inviter.invite(caller.player_id, friend_id, request.table_id, key)
        return lobby_pb2.InviteFriendResponse()

    async def join_table(
        self, request: lobby_pb2.JoinTableRequest, caller: Caller
    ) -> lobby_pb2.JoinTableResponse:
        sit = host_pb2.SitRequest(
            table_id=request.table_id,
            entrant=host_pb2.Entrant(player_id=caller.player_id, stack_cents=request.stack_cents),
            chair=request.chair if request.HasField("chair") else None,
            replace_bot=True,
        )
        seated = await self._seater.sit(sit)
        return lobby_pb2.JoinTableResponse(table=seated.table, chair=seated.chair)

    async def leave_table(
        self, request: lobby_pb2.LeaveTableRequest, caller: Caller
    ) -> lobby_pb2.LeaveTableResponse:
        stand = host_pb2.StandRequest(
            table_id=request.table_id, player_id=caller.player_id, after_hand=request.after_hand
        )
        stood = await self._seater.stand(stand)
        return lobby_pb2.LeaveTableResponse(pending=stood.pending)

    async def add_bots(
        self, request: lobby_pb2.AddBotsRequest, caller: Caller
    ) -> lobby_pb2.AddBotsResponse:
        bots = host_pb2.SeatBotsRequest(
            table_id=request.table_id, player_id=caller.player_id, bot_count=request.bot_count
        )
        seated = await self._hosts.call(request.table_id, lambda host: host.SeatBots(bots))
        return lobby_pb2.AddBotsResponse(table=seated.table)

    async def _check_key_is_new(self, game: str, player_id: str, key: str) -> None:
        """A table service notices a key that is reused for its own game, but not for another."""
        others = (name for name in self._settings.games if name != game)
        ids = [new_tables.id_for(name, player_id, key) for name in others]
        if ids and (table := next(filter(None, await self._follower.find(ids)), None)):
            problem = "This key has opened a table of another game."
            raise Refusal(Reason.KEY_REUSED, problem, table_id=table.id)

    async def _invitation_code(self, table: Table, caller: Caller) -> str:
        """Made on first asking, so a lobby that was killed just as the table opened loses none."""
        if (
            table.closed
            or is_listed(table)
            or table.config.kind == TABLE_KIND_PARTY
            or table.tournament_id
        ):
            return ""
        if caller.player_id in table.ownership.removed_ids:  # and is playing their last hand
            return ""
        invitation = invitations.Invitation(table.id, table.ownership.code_number)
        kept = await self._database.read(lambda sql: invitations.code_of(sql, invitation))
        return kept or await self._database.write(
            lambda sql: invitations.keep_code(sql, invitation, codes.new_code())
        )
