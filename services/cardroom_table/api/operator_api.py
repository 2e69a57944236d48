"""`TableOperatorService`."""

from functools import partial

import sqlalchemy as sa

from cardroom_proto.operator.v1 import table_pb2 as pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key, one_line
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.blocks import archive_for_a_while
from cardroom_runtime.sql.database import Database
from cardroom_table.api.host_api import table_of
from cardroom_table.api.replays import replay_showing
from cardroom_table.domain import inputs, stored, views
from cardroom_table.domain.table import Phase
from cardroom_table.host.host import Host
from cardroom_table.host.profiles import Profiles
from cardroom_table.store import chat, history, leases, tables

LONGEST_NOTICE = 200
DEFAULT_NOTICE = "The room is closed for maintenance."


class TableOperatorApi:
    def __init__(self, database: Database, host: Host, profiles: Profiles) -> None:
        self._database = database
        self._host = host
        self._profiles = profiles

    async def get_hosting(self, _request: pb.GetHostingRequest, _: Caller) -> pb.GetHostingResponse:
        (hosting, _epochs), (counts, open_hands) = await self._database.read(
            lambda sql: (leases.survey(sql, self._host.address), tables.count_open(sql))
        )
        return pb.GetHostingResponse(
            hosts=[
                pb.TableHost(
                    address=address,
                    draining=address in hosting.draining,
                    shards=hosting.shards_of(address),
                    table_count=sum(counts.get(shard, 0) for shard in hosting.shards_of(address)),
                )
                for address in hosting.hosts
            ],
            unowned_shards=hosting.unowned,
            maintenance_notice=hosting.maintenance_notice,
            open_table_count=sum(counts.values()),
            open_hand_count=open_hands,
        )

    async def drain_host(self, request: pb.DrainHostRequest, _: Caller) -> pb.DrainHostResponse:
        def transaction(connection: sa.Connection) -> None:
            hosting, _epochs = leases.survey(connection, self._host.address)
            if request.address not in hosting.hosts:
                living = ", ".join(hosting.hosts)
                raise Refusal(Reason.NOT_FOUND, f"There is no such host; this game's are {living}.")
            if not request.undo and not set(hosting.willing) - {request.address}:
                problem = "No other host of this game could take its shards."
                raise Refusal(Reason.INVALID_ARGUMENT, problem, field="address")
            leases.set_draining(connection, request.address, draining=not request.undo)

        await self._database.write(transaction)
        return pb.DrainHostResponse()

    async def set_maintenance(
        self, request: pb.SetMaintenanceRequest, _: Caller
    ) -> pb.SetMaintenanceResponse:
        notice = one_line("notice", request.notice or DEFAULT_NOTICE, LONGEST_NOTICE)
        stored = notice if request.on else None
        await self._database.write(partial(leases.set_maintenance, notice=stored))
        self._host.uptime.set_maintenance(stored)
        return pb.SetMaintenanceResponse()

    async def list_open_tables(
        self, request: pb.ListOpenTablesRequest, _: Caller
    ) -> pb.ListOpenTablesResponse:
        size = paging.page_size(request.page_size)
        after_id = (paging.read_page_token(request.page_token) or (0, ""))[1]
        player_id = request.player_id and check_key("player_id", request.player_id)
        states = await self._database.read(
            partial(tables.open_tables, after_id=after_id, player_id=player_id, limit=size + 1)
        )
        host = self._host
        page = (
            stored.table_of(s, host.game, host.settings, inputs.Conditions()) for s in states[:size]
        )
        return pb.ListOpenTablesResponse(
            tables=[views.table_view(table) for table in page],
            next_page_token=paging.page_token(0, states[size - 1].id) if len(states) > size else "",
        )

    async def inspect_table(
        self, request: pb.InspectTableRequest, _: Caller
    ) -> pb.InspectTableResponse:
        async with table_of(self._host, request.table_id) as live:
            table = live.table
            return pb.InspectTableResponse(
                table=views.table_view(table),
                hand=live.read(views.hand_view),
                sittings=[
                    pb.InspectTableResponse.Sitting(
                        player_id=sitting.player_id,
                        chair=sitting.chair,
                        hold_id=sitting.hold_id,
                        hold_cents=sitting.hold_cents,
                        connected=sitting.player_id in table.attendance.connected,
                    )
                    for sitting in table.seats.people()
                ],
                host=self._host.address,
                shard=live.shard.number,
                sequence=table.sequence,
                watcher_count=len(live.audience.watchers),
                last_hand_id=table.results.last_hand_id,
                unconfirmed_keys=[operation.key for operation in table.bankroll.unanswered],
                closing=table.closing and table.phase is not Phase.CLOSED,
            )

    async def close_table(self, request: pb.CloseTableRequest, _: Caller) -> pb.CloseTableResponse:
        async with table_of(self._host, request.table_id) as live:
            live.ask(inputs.Close(request.void_hand))
            return pb.CloseTableResponse(closed=live.table.phase is Phase.CLOSED)

    async def read_chat(self, request: pb.ReadChatRequest, _: Caller) -> pb.ReadChatResponse:
        table_id = check_key("table_id", request.table_id)
        player_id = request.player_id and check_key("player_id", request.player_id)
        size = paging.page_size(request.page_size)
        after_number = (paging.read_page_token(request.page_token) or (0, ""))[0]
        found = await self._database.read(
            lambda sql: chat.page(sql, table_id, player_id, after_number, size + 1)
        )
        lines = found[:size]
        profiles = await self._profiles.read({line.sender.player_id for line in lines})
        for line in lines:
            line.sender.MergeFrom(profiles.get(line.sender.player_id, Profile()))
        token = paging.page_token(lines[-1].number) if len(found) > size else ""
        return pb.ReadChatResponse(lines=lines, next_page_token=token)

    async def fetch_hand(self, request: pb.FetchHandRequest, _: Caller) -> pb.FetchHandResponse:
        hand_id = check_key("hand_id", request.hand_id)
        found = await self._database.read(partial(history.find_hand, hand_id=hand_id))
        if found is None:
            raise Refusal(Reason.NOT_FOUND, "There is no such finished hand.")
        result = found[0]
        profiles = await self._profiles.players_of([result])
        return pb.FetchHandResponse(hand=views.whole_result(result, profiles))

    async def fetch_replay(
        self, request: pb.FetchReplayRequest, caller: Caller
    ) -> pb.FetchReplayResponse:
        whole = (await self.fetch_hand(pb.FetchHandRequest(hand_id=request.hand_id), caller)).hand
        replay = await replay_showing(whole, range(len(whole.seats)), as_text=request.as_text)
        return pb.FetchReplayResponse(hand=whole, replay=replay)

    async def list_player_hands(
        self, request: pb.ListPlayerHandsRequest, _: Caller
    ) -> pb.ListPlayerHandsResponse:
        player_id = check_key("player_id", request.player_id)
        size = paging.page_size(request.page_size)
        page, next_token = await self._database.read(
            lambda sql: history.hands_of(sql, player_id, size, request.page_token)
        )
        profiles = await self._profiles.players_of(page)
        return pb.ListPlayerHandsResponse(
            hands=[views.result_summary(result, profiles) for result in page],
            next_page_token=next_token,
        )

    async def archive_hands(
        self, request: pb.ArchiveHandsRequest, _: Caller
    ) -> pb.ArchiveHandsResponse:
        count, finished = await archive_for_a_while(
            self._database, history.archive_block, request.before_ms
        )
        return pb.ArchiveHandsResponse(hand_count=count, finished=finished)
