"""One generator process's players, and the steps of a test as they take them."""

import asyncio
import gc
import math
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from cardroom_console.tasks import for_each
from cardroom_loadtest.load.generator import side_traffic
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.player import Player
from cardroom_loadtest.load.generator.schedule import head_starts
from cardroom_loadtest.load.generator.seating import Seating
from cardroom_loadtest.load.plan import seats_of
from cardroom_loadtest.load.styles import STYLES
from cardroom_loadtest.load.tally import Gauges
from cardroom_proto.refusals import Refusal

_SIGN_INS_AT_ONCE = 128
_TABLES_AT_ONCE = 128
_TICKETS_AT_ONCE = 512
_POLL_S = 0.1
_SHORT_HAND = 15  # moves

Party = tuple[str, list[Player]]  # a game, and a table's worth of players


class Population:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._seating = Seating(context)
        self._by_lobby = self._parties(context.share.lobby_tables)
        self._by_ticket = self._parties(context.share.matched_tables)
        self._late = self._parties(context.share.late_tables)
        self._spectators = self._seating.new_players(context.share.spectators)
        self._finishing: list[asyncio.Task[None]] = []  # what ends when the window does
        self._ranked_players: int | None = None
        context.spawn(side_traffic.keep_alive(self._seating.players))

    def _parties(self, games: Sequence[str]) -> list[Party]:
        people_at = self._context.plan.people_at
        parties = [(game, self._seating.new_players(people_at(game))) for game in games]
        self._context.rng.shuffle(parties)
        return parties

    def gauges(self) -> Gauges:
        seating = self._seating
        return Gauges(
            connections=len(self._context.connected),
            tables=len(seating.tables),
            matched_tables=seating.matched_tables,
            refused_tables=seating.refused_tables,
            stalled_tables=seating.stalled_tables,
            head_start_moves=sum(table.head_start for table in seating.tables.values()),
            ranked_players=self._ranked_players,
        )

    # --- The steps, in order ---

    async def sign_in(self) -> None:
        await for_each(list(self._seating.players), Player.sign_in, _SIGN_INS_AT_ONCE)

    async def seat_by_lobby(self) -> None:
        self._seating.renew_patience()
        await for_each(
            self._by_lobby, lambda party: self._seating.open_table(*party), _TABLES_AT_ONCE
        )

    async def seat_by_ticket(self) -> None:
        seating = self._seating
        seating.renew_patience()
        tickets = [(game, player) for game, players in self._by_ticket for player in players]
        await for_each(tickets, lambda ticket: seating.queue(*ticket), _TICKETS_AT_ONCE)
        seating.refused_tables += max(len(self._by_ticket) - seating.matched_tables, 0)

    async def spread(self) -> None:
        """Let the spectators in, and play each table to its own place in a hand."""
        tables = self._seating.tables

        async def spectate(spectator: Player) -> None:
            with suppress(Refusal):
                await spectator.watch(self._context.rng.choice(watchable), spectator=True)

        if watchable := list(tables.values()):
            await for_each(self._spectators, spectate, _SIGN_INS_AT_ONCE)
        # Short hands last, as tables that wait for the others drift from their places.
        await self._spread([g for g, style in STYLES.items() if style.hand_moves > _SHORT_HAND])
        await self._spread([g for g, style in STYLES.items() if style.hand_moves <= _SHORT_HAND])

    async def _spread(self, games: Sequence[str]) -> None:
        tables = self._seating.tables
        for game in games:
            style = STYLES[game]
            group = sorted((t for t in tables.values() if t.game == game), key=lambda t: t.place)
            # A table's first hand may have begun before all had sat down, and so be shorter still.
            is_short = style.hand_moves <= _SHORT_HAND
            places = [0 if is_short else table.place for table in group]
            share = self._context.plan.people_at(game) / seats_of(game)  # of a hand's moves
            hand_moves = math.ceil(style.hand_moves * share)
            moves = head_starts(places, hand_moves, math.ceil(style.deviation_moves * share))
            for table, count in zip(group, moves, strict=True):
                table.hurry(count, in_next_hand=is_short)
        moves_left, progress_s = 0, monotonic()
        while left := sum(table.head_start + table.skips_hand for table in tables.values()):
            if left != moves_left:
                moves_left, progress_s = left, monotonic()
            elif monotonic() - progress_s > self._context.plan.patience_s:
                return  # the window will show them as stalled
            await asyncio.sleep(_POLL_S)

    async def play(self) -> None:
        context, seating = self._context, self._seating
        # What exists now lasts, and a collector that walked it would pause every table.
        gc.freeze()
        gc.enable()
        seating.playing = True
        for table in seating.tables.values():
            table.play()
        context.spawn(side_traffic.reconnect_some(context, seating.players))
        self._finishing.append(context.spawn(side_traffic.query_rankings(context, seating.players)))

    async def open_window(self) -> None:
        self._seating.forget_stalls()
        self._finishing.append(self._context.spawn(self._seat_late_tables()))

    async def _seat_late_tables(self) -> None:
        """Evenly through the window's first half, so that the second shows the room with them."""
        seatings = []
        for party in self._late:
            self._seating.renew_patience()
            seatings.append(asyncio.create_task(self._seating.open_table(*party)))
            await asyncio.sleep(self._context.plan.seconds / 2 / len(self._late))
        await asyncio.gather(*seatings)

    async def close_window(self) -> None:
        """Play on until all that began in the window has been answered, or has stalled."""
        context, seating = self._context, self._seating
        context.window_end_s = end_s = monotonic()
        seating.closing.set()
        owing = list(seating.tables.values())
        while owing := [t for t in owing if not t.lost and t.owes_from_before(end_s)]:
            if (monotonic() - end_s) * 1000 > context.plan.stall_ms:
                break
            await asyncio.sleep(_POLL_S)
        for table in owing:
            table.write_off(monotonic())
        context.window_end_s = 0
        for table in seating.tables.values():
            table.idle()
        await asyncio.gather(*self._finishing)

    async def forget_stalls(self) -> None:
        self._seating.forget_stalls()

    async def start_visits(self) -> None:
        """This step and the next three are for `presence_bench`."""
        self._context.spawn(side_traffic.come_and_go(self._context, self._spectators))

    async def reconnect_plainly(self) -> None:
        await self._reconnect_all(wants_presence=False)

    async def reconnect_with_presence(self) -> None:
        await self._reconnect_all(wants_presence=True)

    async def await_presence(self) -> None:
        await side_traffic.wait_for_each(
            self._context, self._seated(), lambda player: not player.awaited_events
        )

    async def _reconnect_all(self, *, wants_presence: bool) -> None:
        self._context.wants_presence = wants_presence
        self._seating.forget_stalls()
        await side_traffic.reconnect_all(self._context, self._seated())

    def _seated(self) -> list[Player]:
        return [player for table in self._seating.tables.values() for player in table.players]

    async def count_ranked(self) -> None:
        with suppress(Refusal):
            self._ranked_players = await side_traffic.count_ranked(self._seating.players[0])

    async def leave(self) -> None:
        await self._seating.finish_replacing()
        tables = list(self._seating.tables.values())
        await for_each(tables, self._seating.leave, _TABLES_AT_ONCE)
