"""The games on offer, and the way to a table."""

from collections.abc import AsyncIterator, Mapping
from typing import Literal, TypedDict, Unpack

from cardroom_client.api.lobby_feed import LobbyFeed
from cardroom_client.rpc.retries import new_key
from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_client.table.handle import TableHandle
from cardroom_client.table.router import TableRouter
from cardroom_proto.paging import paged
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import lobby_pb2
from cardroom_proto.v1.table_pb2 import BotLevel, Table, TableConfig, TableKind
from cardroom_proto.words import one_of, quoted


class TableSettings(TypedDict, total=False):
    """What a table plays, besides its game. Whatever is left out takes its default."""

    stake_cents: int
    turn_seconds: int
    chair_count: int
    options: Mapping[str, str | bool]
    kind: Literal["public", "private", "practice"]
    bot_level: Literal["easy", "medium", "hard"]
    hints: bool  # for everyone at a private table
    no_chips: bool  # a private table is played with demo chips


class Lobby:
    def __init__(self, stubs: Stubs, stream: PlayStream, tables: TableRouter) -> None:
        self._stub = stubs.lobby
        self._tables = tables
        self._feed = LobbyFeed(stream, self.tables)

    async def games(self) -> list[lobby_pb2.GameInfo]:
        """The games that the server hosts, with their options and the chips needed."""
        return list((await self._stub.ListGames(lobby_pb2.ListGamesRequest())).games)

    async def game(self, game: str) -> lobby_pb2.GameInfo:
        """One of `games`, with its stakes, presets and queues."""
        hosted = {info.id: info for info in await self.games()}
        if game not in hosted:
            problem = f"This room doesn't host {quoted(game)}: choose {one_of(hosted)}."
            raise Refusal(Reason.UNKNOWN_GAME, problem, field="game")
        return hosted[game]

    async def queues(self, game: str) -> list[lobby_pb2.QueueInfo]:
        """A game's quick-play queues. Pass one's name to `matchmaking.find_table`."""
        return list((await self.game(game)).queues)

    async def preview(
        self, game: str, **settings: Unpack[TableSettings]
    ) -> lobby_pb2.PreviewTableResponse:
        """Check a table's settings and learn what sitting there takes, without opening it."""
        request = lobby_pb2.PreviewTableRequest(config=_config(game, settings))
        return await self._stub.PreviewTable(request)

    async def create_table(
        self,
        game: str,
        *,
        stack_cents: int = 0,
        bot_count: int = 0,
        fill_with_bots: bool = False,
        idempotency_key: str | None = None,
        **settings: Unpack[TableSettings],
    ) -> TableHandle:
        """Open a table, sit at it and watch it."""
        request = lobby_pb2.CreateTableRequest(
            idempotency_key=idempotency_key or new_key(),
            config=_config(game, settings),
            stack_cents=stack_cents,
            bot_count=bot_count,
            fill_with_bots=fill_with_bots,
        )
        await self._tables.prepare()
        created = await self._stub.CreateTable(request)
        table = await self._tables.watch(created.table.id)
        table.invitation_code = created.invitation_code
        return table

    async def join(
        self, table_id: str, *, stack_cents: int = 0, chair: int | None = None
    ) -> TableHandle:
        """Take a chair and watch the table. If you have one, take back any wish to leave."""
        await self._tables.prepare()
        request = lobby_pb2.JoinTableRequest(
            table_id=table_id, stack_cents=stack_cents, chair=chair
        )
        await self._stub.JoinTable(request)
        return await self._tables.watch(table_id)

    async def left_with_cents(self, table_id: str) -> int:
        """The stack that you must bring back to a table that you have lately left, or 0."""
        request = lobby_pb2.GetTableRequest(table_id=table_id)
        return (await self._stub.GetTable(request)).left_with_cents

    async def accept_invitation(self, invitation_code: str) -> Table:
        """Be let in to the table that a code belongs to. You may then `join` or watch it."""
        request = lobby_pb2.AcceptInvitationRequest(invitation_code=invitation_code)
        return (await self._stub.AcceptInvitation(request)).table

    async def invite_friend(self, table_id: str, player_id: str) -> None:
        """Let a friend in to a table at which you sit, and tell them so in their inbox."""
        request = lobby_pb2.InviteFriendRequest(
            idempotency_key=new_key(), table_id=table_id, player_id=player_id
        )
        await self._stub.InviteFriend(request)

    async def leave(self, table_id: str, *, after_hand: bool = False) -> bool:
        """As `TableHandle.leave`, for a table that you need not be watching."""
        request = lobby_pb2.LeaveTableRequest(table_id=table_id, after_hand=after_hand)
        return (await self._stub.LeaveTable(request)).pending

    async def table(self, table_id: str) -> Table:
        return (await self._stub.GetTable(lobby_pb2.GetTableRequest(table_id=table_id))).table

    async def invitation_code(self, table_id: str) -> str:
        """Empty unless the table is open, and private or for practice."""
        request = lobby_pb2.GetTableRequest(table_id=table_id)
        return (await self._stub.GetTable(request)).invitation_code

    def tables(
        self,
        game: str = "",
        *,
        stake_cents: int = 0,
        turn_seconds: int = 0,
        with_room: bool = False,
        without_bots: bool = False,
        page_size: int = 0,
    ) -> AsyncIterator[Table]:
        """The open public tables, newest first."""
        request = lobby_pb2.ListTablesRequest(
            game=game,
            stake_cents=stake_cents,
            turn_seconds=turn_seconds,
            with_room=with_room,
            without_bots=without_bots,
            page_size=page_size,
        )
        return paged(self._stub.ListTables, request, lambda page: page.tables)

    def my_tables(self, *, page_size: int = 0) -> AsyncIterator[Table]:
        """The tables at which you have a chair, newest first."""
        request = lobby_pb2.ListMyTablesRequest(page_size=page_size)
        return paged(self._stub.ListMyTables, request, lambda page: page.tables)

    def follow(self, game: str, *more_games: str) -> AsyncIterator[Table]:
        """These games' open tables, and then each one as it opens, changes or closes."""
        return self._feed.follow({game, *more_games})


def _config(game: str, settings: TableSettings) -> TableConfig:
    if unknown := settings.keys() - TableSettings.__annotations__.keys():
        raise TypeError(f"a table has no setting {min(unknown)!r}")
    options = {
        name: str(value).lower() if isinstance(value, bool) else value
        for name, value in settings.get("options", {}).items()
    }
    return TableConfig(
        game=game,
        stake_cents=settings.get("stake_cents", 0),
        turn_seconds=settings.get("turn_seconds", 0),
        chair_count=settings.get("chair_count", 0),
        options=options,
        kind=TableKind.Value(f"TABLE_KIND_{settings.get('kind', 'unspecified').upper()}"),
        bot_level=BotLevel.Value(f"BOT_LEVEL_{settings.get('bot_level', 'unspecified').upper()}"),
        hints=settings.get("hints", False),
        no_chips=settings.get("no_chips", False),
    )
