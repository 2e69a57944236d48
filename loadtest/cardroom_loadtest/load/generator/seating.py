"""Players signing in and sitting down, through the lobby or the matchmaker."""

import asyncio
import secrets
from contextlib import suppress
from itertools import cycle
from time import monotonic

from cardroom_loadtest.load.generator.calls import GatewayCalls, is_for_our_address
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.player import Player
from cardroom_loadtest.load.generator.table import Table
from cardroom_loadtest.load.plan import seats_of
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import lobby_pb2 as lobby
from cardroom_proto.v1 import matchmaking_pb2 as matchmaking
from cardroom_proto.v1.table_pb2 import TableConfig

# How a room says that it takes no more tables for now.
_NO_ROOM = (Reason.OVERLOADED, Reason.MAINTENANCE)
# The stream brings a ticket's changes. Asking is for one that came during a reconnect.
_TICKET_POLL_S = 5.0


class Seating:
    def __init__(self, context: Context) -> None:
        self.players: list[Player] = []
        self.tables: dict[str, Table] = {}
        self.matched_tables = 0
        self.refused_tables = 0
        self.playing = False  # new tables then play at once
        self.closing = asyncio.Event()  # from then on, nobody tries again
        self._context = context
        # In turn, as behind a load balancer: a table's players seldom share a gateway.
        self._gateways = cycle(
            [GatewayCalls(context, gateway) for gateway in context.share.gateways]
        )
        self._last_seated_s = monotonic()
        self._lost_stalled = 0
        self._replacements: list[asyncio.Task[None]] = []

    @property
    def stalled_tables(self) -> int:
        return self._lost_stalled + sum(table.stalled for table in self.tables.values())

    def forget_stalls(self) -> None:
        self._lost_stalled = 0
        for table in self.tables.values():
            table.stalled = False

    def new_players(self, count: int) -> list[Player]:
        players = [Player(self._context, next(self._gateways)) for _ in range(count)]
        self.players += players
        return players

    def renew_patience(self) -> None:
        self._last_seated_s = monotonic()

    def _patience_left_s(self) -> float:
        """Patience runs out only when no table at all has been seated for that long."""
        return self._last_seated_s + self._context.plan.patience_s - monotonic()

    def _add_table(self, table_id: str, game: str) -> Table:
        self.tables[table_id] = table = Table(self._context, table_id, game, self._replace)
        self.renew_patience()
        if self.playing:
            table.play()
        return table

    # --- The lobby ---

    async def open_table(self, game: str, players: list[Player]) -> Table | None:
        """None if the table was refused, or failed; either has been counted."""
        try:
            table_id = await self._create(game, players[0])
        except Refusal:
            table_id = None
        if table_id is None:
            for player in players:
                player.close()
            return None
        table = self._add_table(table_id, game)
        seatings = [players[0].watch(table), *(self._join(table, guest) for guest in players[1:])]
        for outcome in await asyncio.gather(*seatings, return_exceptions=True):
            if isinstance(outcome, Refusal):
                self.tables.pop(table_id, None)
                table.lose("its players could not all sit down")
            elif isinstance(outcome, BaseException):
                raise outcome
        return None if table.lost else table

    async def _create(self, game: str, host: Player) -> str | None:
        request = lobby.CreateTableRequest(
            idempotency_key=secrets.token_hex(8),
            config=TableConfig(game=game),
            bot_count=seats_of(game) - self._context.plan.people_at(game),
        )
        while True:
            token = await host.token()
            try:
                reply = await host.calls.call_once(host.calls.lobby.CreateTable, request, token)
            except Refusal as refusal:
                is_full = refusal.reason in _NO_ROOM and not is_for_our_address(refusal)
                if no_room := is_full and refusal.retryable:
                    self._context.tally.retry_hint_s.append((refusal.retry_after_ms or 0) / 1000)
                else:
                    self._context.refused("CreateTable", refusal)
                if not await self._wait_to_retry(host.calls.hinted_wait_s(refusal)):
                    self.refused_tables += no_room
                    return None
            else:
                return reply.table.id

    async def _wait_to_retry(self, wait_s: float) -> bool:
        if wait_s > self._patience_left_s():
            return False
        with suppress(TimeoutError):
            await asyncio.wait_for(self.closing.wait(), wait_s)
        return not self.closing.is_set()

    async def _join(self, table: Table, player: Player) -> None:
        request = lobby.JoinTableRequest(table_id=table.id)
        await player.call(player.calls.lobby.JoinTable, request)
        await player.watch(table)

    # --- The matchmaker ---

    async def queue(self, game: str, player: Player) -> None:
        """The matchmaker chooses who sits together, so only one process may queue at a time."""
        try:
            if table_id := await self._wait_for_match(game, player):
                if table_id not in self.tables:
                    self.matched_tables += 1
                await player.watch(self.tables.get(table_id) or self._add_table(table_id, game))
                return
        except Refusal:
            if player.table is not None:
                player.table.lose("its players could not all sit down")
        player.close()

    async def _wait_for_match(self, game: str, player: Player) -> str:
        if self._patience_left_s() <= 0:
            return ""
        player.ticket = final = self._context.loop.create_future()
        request = matchmaking.CreateTicketRequest(
            idempotency_key=secrets.token_hex(8), game=game, decline_bots=True
        )
        tickets = player.calls.matchmaking
        ticket = (await player.call(tickets.CreateTicket, request)).ticket
        while ticket.status == matchmaking.TICKET_STATUS_WAITING:
            await asyncio.wait([final], timeout=_TICKET_POLL_S)
            if final.done():
                ticket = final.result()
            elif self._patience_left_s() > 0:
                get = matchmaking.GetTicketRequest(ticket_id=ticket.id)
                ticket = (await player.call(tickets.GetTicket, get)).ticket
            else:
                cancel = matchmaking.CancelTicketRequest(ticket_id=ticket.id)
                ticket = (await player.call(tickets.CancelTicket, cancel)).ticket
        player.ticket = None
        if ticket.failure.reason not in ("", Reason.NO_MATCH, *_NO_ROOM):
            self._context.refused("ticket", Refusal.from_message(ticket.failure))
        return ticket.table_id

    # --- Leaving ---

    async def leave(self, table: Table) -> None:
        async def stand_up(player: Player) -> None:
            await player.close_when_answered()
            request = lobby.LeaveTableRequest(table_id=table.id)
            with suppress(Refusal):
                await player.call(player.calls.lobby.LeaveTable, request)

        await asyncio.gather(
            *map(Player.close_when_answered, table.spectators), *map(stand_up, table.players)
        )

    async def finish_replacing(self) -> None:
        """Otherwise a table could open after the others have been left, and stay open."""
        while self._replacements:
            await self._replacements.pop()

    def _replace(self, table: Table) -> None:
        """Its players leave and new ones open another, so that a long run keeps its size."""
        self._replacements = [task for task in self._replacements if not task.done()]
        self._replacements.append(self._context.spawn(self.leave(table)))
        if self.tables.pop(table.id, None) is not None:
            self._lost_stalled += table.stalled
            self._replacements.append(self._context.spawn(self._open_another(table)))

    async def _open_another(self, lost: Table) -> None:
        if self.closing.is_set():
            return
        players = self.new_players(self._context.plan.people_at(lost.game))
        spectators = self.new_players(len(lost.spectators))
        gone = {*lost.players, *lost.spectators}
        self.players[:] = [player for player in self.players if player not in gone]
        with suppress(Refusal):
            await asyncio.gather(*(each.sign_in() for each in (*players, *spectators)))
            self.renew_patience()
            if (table := await self.open_table(lost.game, players)) is not None:
                self._context.tally.replaced_tables += 1
                await asyncio.gather(*(each.watch(table, spectator=True) for each in spectators))
