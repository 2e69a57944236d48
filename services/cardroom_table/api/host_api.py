"""`TableHostService`: the gateways' links, and the lobby's and the matchmaker's calls."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import grpc

from cardroom_proto.internal.v1 import table_host_pb2 as pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import table_pb2
from cardroom_room.rpc.callers import Caller
from cardroom_room.tables.ids import no_such_table, shard_of
from cardroom_room.text.fields import check_key
from cardroom_runtime.rpc.server import Context
from cardroom_runtime.sql.database import Database
from cardroom_table.api.commands import Commands
from cardroom_table.cluster.lease_manager import LeaseManager
from cardroom_table.domain import inputs, views
from cardroom_table.domain.parts.seats import Status
from cardroom_table.domain.rules import control, opening, seating
from cardroom_table.domain.table import Table
from cardroom_table.host.capacity import Capacity, Reservations
from cardroom_table.host.host import Host
from cardroom_table.host.link import Client, Link
from cardroom_table.host.live_table import LiveTable
from cardroom_table.host.profiles import Profiles
from cardroom_table.store import chat
from cardroom_table.store.tables import StoredTable

LEDGER_WAIT_S = 3.0
MAX_QUOTES = 10
# Every gateway sends its batch at about the same moment, so a commit waits for the others'.
OTHER_LINK_S, MOST_OTHER_LINKS = 0.001, 5
COMMANDS_A_SLICE = 8  # longer than a thread waits before it demands the GIL


class TableHostApi:
    def __init__(
        self,
        database: Database,
        host: Host,
        lease_manager: LeaseManager,
        profiles: Profiles,
        commands: Commands,
    ) -> None:
        self._database = database
        self._host = host
        self._lease_manager = lease_manager
        self._profiles = profiles
        self._commands = commands
        self._capacity = Capacity(host.settings)
        self._reservations = Reservations()

    async def link(self, context: Context) -> None:
        link = Link()
        self._host.uptime.link_opened(link)
        work = (
            self._read(link, context),
            link.write_to(context, self._host.address),
            link.overflowed.wait(),
        )
        tasks = [asyncio.ensure_future(part) for part in work]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._host.uptime.link_closed(link)
            for task in tasks:
                task.cancel()
            # Reading or writing a broken stream raises, which is just another way to end.
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, link: Link, context: Context) -> None:
        handle, committer = self._commands.handle, self._host.committer
        while (data := await context.read()) is not grpc.aio.EOF:
            request = pb.LinkRequest.FromString(data)
            self._capacity.note_latency(request.move_latency_ms, time.monotonic())
            for count, entry in enumerate(request.commands, 1):
                handle(Client(link, entry.connection, entry.player_id), entry.command)
                # On a host that is behind, earlier moves' answers must not wait for these too.
                if count % COMMANDS_A_SLICE == 0 and (committer.is_storing or link.backlog):
                    await asyncio.sleep(0)
            if others := min(len(self._host.uptime.links) - 1, MOST_OTHER_LINKS):
                asyncio.get_running_loop().call_later(others * OTHER_LINK_S, committer.hurry)
            else:
                committer.hurry()

    async def take_shards(self, _request: pb.TakeShardsRequest, _: Caller) -> pb.TakeShardsResponse:
        await self._lease_manager.take_handed_shards()
        return pb.TakeShardsResponse()

    async def open_table(self, request: pb.OpenTableRequest, _: Caller) -> pb.OpenTableResponse:
        try:
            live = await self._host.fetch(request.table_id) or await self._found(request)
        except Refusal:
            # An earlier try of the same request may have taken the last place while this waited.
            if (opened := self._host.find(request.table_id)) is None:
                raise
            live = opened
        async with answering(live):
            while opening.is_pending(live.table, request):
                arriving = next(s for s in live.table.seats.people() if s.awaits_funds)
                refusal = await self._arrival(live, arriving.player_id)
                if refusal is not None and refusal.retryable:
                    raise refusal
            for founder in request.founders if live.table.policy.has_owner else ():
                live.table.check_admits(founder.player_id)  # a repeat may come after their removal
            return pb.OpenTableResponse(table=views.table_view(live.table))

    async def _found(self, request: pb.OpenTableRequest) -> LiveTable:
        host = self._host
        state = opening.new_state(request, host.clock.wall_ms(), host.settings.offer)
        if state.game != host.game.name:
            raise invalid("config.game", f"must be {host.game.name} for this table id")
        seating.check_not_in_maintenance(host.uptime.conditions())
        host.outbox.check_has_room()
        if not request.reserved:
            await self._wait_for_room()
        founders = await self._profiles.entrants(
            _people(request.founders), even_deleted=bool(request.controller)
        )
        if (live := await host.fetch(request.table_id)) is None:
            live = host.build(StoredTable(state), host.shard_for(state.id))
            seating.check_guests(live.table.policy, founders.practice_only_ids)
            live.ask(inputs.Open(request, founders.profiles))
            host.keep(live)
            self._reservations.use(request.controller, request.table_id)
        return live

    async def _wait_for_room(self) -> None:
        try:
            await asyncio.sleep(self._capacity.wait_s(self._table_count(), time.monotonic()))
            self._capacity.take_turn(self._table_count(), time.monotonic())
        except Refusal:
            self._host.metrics.tables_refused.inc()
            raise

    def _table_count(self) -> int:
        """Closed tables count too while it makes no odds, since telling them apart takes a walk."""
        host, reserved = self._host, self._reservations.table_count(time.monotonic())
        if (count := host.table_count() + reserved) < host.settings.max_tables_per_host:
            return count
        return host.open_table_count() + reserved

    async def sit(self, request: pb.SitRequest, _: Caller) -> pb.SitResponse:
        player_id = request.entrant.player_id
        self._host.shard_for(request.table_id)  # redirect before troubling anyone else
        self._host.outbox.check_has_room()
        entrant = await self._profiles.entrants([player_id])
        async with table_of(self._host, request.table_id) as live:
            # First, or the next refusal would give a private table away.
            seating.check_may_sit(live.table, request, player_id)
            seating.check_guests(live.table.policy, entrant.practice_only_ids)
            live.ask(inputs.Sit(request, entrant.profiles[player_id]))
            sitting = live.table.seats.get(player_id)
            is_arriving = sitting is not None and sitting.status is Status.ARRIVING
            if is_arriving and (refusal := await self._arrival(live, player_id)):
                raise refusal
            if (sitting := live.table.seats.get(player_id)) is None:
                raise Refusal(Reason.NOT_SEATED, "The chair was given up as it was taken.")
            return pb.SitResponse(table=views.table_view(live.table), chair=sitting.chair)

    async def _arrival(self, live: LiveTable, player_id: str) -> Refusal | None:
        try:
            with self._host.seating():
                async with asyncio.timeout(LEDGER_WAIT_S):
                    return await asyncio.shield(live.arrival(player_id))
        except TimeoutError:
            problem = "The ledger is not answering; the chair stays reserved."
            return Refusal(Reason.UNAVAILABLE, problem)

    async def stand(self, request: pb.StandRequest, _: Caller) -> pb.StandResponse:
        async with table_of(self._host, request.table_id) as live:
            live.ask(inputs.Stand(request.player_id, request.after_hand, request.in_debt))
            return pb.StandResponse(pending=request.player_id in live.table.seats)

    async def seat_bots(self, request: pb.SeatBotsRequest, _: Caller) -> pb.SeatBotsResponse:
        async with table_of(self._host, request.table_id) as live:
            live.ask(inputs.SeatBots(request.player_id, request.bot_count))
            return pb.SeatBotsResponse(table=views.table_view(live.table))

    async def invite(self, request: pb.InviteRequest, _: Caller) -> pb.InviteResponse:
        async with table_of(self._host, request.table_id) as live:
            live.ask(inputs.Invite(request.player_id, request.code_number))
            return pb.InviteResponse(table=_shown_to(live.table, request.player_id))

    async def control(self, request: pb.ControlRequest, _: Caller) -> pb.ControlResponse:
        self._host.shard_for(request.table_id)
        people = _people(control.changes_of(request).seat)
        entrants = await self._profiles.entrants(people, even_deleted=True)
        async with table_of(self._host, request.table_id) as live:
            live.ask(inputs.Control(request, entrants.profiles))
            return control.answer(live.table)

    async def reserve_room(
        self, request: pb.ReserveRoomRequest, _: Caller
    ) -> pb.ReserveRoomResponse:
        if not request.table_ids:
            raise invalid("table_ids", "must name one or more tables")
        self._host.shard_for(request.table_ids[0])
        own = {each for each in request.table_ids if shard_of(each) in self._host.shards}
        self._reservations.keep(request.controller, own, time.monotonic() + request.keep_ms / 1000)
        others = [each for each in request.table_ids if each not in own]
        return pb.ReserveRoomResponse(other_table_ids=others)

    async def get_conditions(
        self, _request: pb.GetConditionsRequest, _: Caller
    ) -> pb.GetConditionsResponse:
        uptime = self._host.uptime
        return pb.GetConditionsResponse(
            up=bool(uptime.links) and not uptime.stalled,
            in_maintenance=uptime.maintenance_notice is not None,
        )

    async def show_table(self, request: pb.ShowTableRequest, _: Caller) -> pb.ShowTableResponse:
        async with table_of(self._host, request.table_id) as live:
            return pb.ShowTableResponse(
                table=_shown_to(live.table, request.player_id),
                left_with_cents=live.table.left_with_cents(
                    request.player_id, self._host.clock.now_ms()
                ),
            )

    async def get_chat_evidence(
        self, request: pb.GetChatEvidenceRequest, _: Caller
    ) -> pb.GetChatEvidenceResponse:
        table_id = check_key("table_id", request.table_id)
        speaker_id = check_key("speaker_id", request.speaker_id)
        if len(times_ms := list(request.quoted_times_ms)) > MAX_QUOTES:
            raise invalid("quoted_times_ms", f"may have at most {MAX_QUOTES} entries")
        lines = await self._database.read(
            lambda connection: chat.evidence(connection, table_id, speaker_id, times_ms)
        )
        return pb.GetChatEvidenceResponse(lines=lines)


@asynccontextmanager
async def table_of(host: Host, table_id: str) -> AsyncIterator[LiveTable]:
    if (live := await host.fetch(table_id)) is None:
        raise no_such_table()
    async with answering(live):
        yield live


@asynccontextmanager
async def answering(live: LiveTable) -> AsyncIterator[None]:
    """Holds back an answer, or a refusal, until the state that it was read from is on disk."""
    try:
        yield
    except Refusal:
        await live.stored()
        raise
    await live.stored()


def _people(entrants: Iterable[pb.Entrant]) -> list[str]:
    return [entrant.player_id for entrant in entrants if not entrant.bot_name]


def _shown_to(table: Table, player_id: str) -> table_pb2.Table:
    table.check_admits(player_id)
    return views.table_view(table)
