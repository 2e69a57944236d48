"""`AccountsOperatorService`: looking after players, and the record of operators' actions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.api.support import SupportCalls
from cardroom_accounts.domain.bans import NO_BAN, Ban
from cardroom_accounts.domain.email_rules import LONGEST_ADDRESS
from cardroom_accounts.domain.identities import LONGEST_SUBJECT
from cardroom_accounts.domain.networks import same_network
from cardroom_accounts.store import accounts, actions, inbox, listings, players
from cardroom_accounts.store.evidence import networks, reports
from cardroom_accounts.store.friends import relations
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.transactions import Change
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_proto.refusals import invalid
from cardroom_room.days import day_count, latest_days
from cardroom_room.players.ids import LOAD_TEST_REALM, realm_of
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key, one_line
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rpc.paging import MAX_PAGE_SIZE

LONGEST_REASON = 200
LONGEST_NOTE = 1_000
LONGEST_OPERATOR = 64
MAX_ARGUMENTS = 20
LONGEST_ARGUMENT = 2_000
MOST_OPERATORS_LEFT_OUT = 20


class OperatorApi(SupportCalls):
    def __init__(self, public: AccountCalls, zone: ZoneInfo) -> None:
        super().__init__(public)
        self._names = public.names
        self._regions = public.regions
        self._zone = zone

    async def find_players(
        self, request: pb.FindPlayersRequest, _caller: Caller
    ) -> pb.FindPlayersResponse:
        query = one_line("query", request.query, max(LONGEST_ADDRESS, LONGEST_SUBJECT))

        def find(sql: sa.Connection) -> pb.FindPlayersResponse:
            found, next_token = players.search(sql, query, request.page_size, request.page_token)
            records = [accounts.record(sql, player) for player in found]
            return pb.FindPlayersResponse(players=records, next_page_token=next_token)

        return await self._store.read(find)

    async def get_player(
        self, request: pb.GetPlayerRequest, _caller: Caller
    ) -> pb.GetPlayerResponse:
        def read(sql: sa.Connection) -> pb.GetPlayerResponse:
            player = players.get(sql, request.player_id, even_deleted=True)
            picture = players.find_picture(sql, player.picture_id)
            return pb.GetPlayerResponse(player=accounts.record(sql, player), picture=picture)

        return await self._store.read(read)

    async def reset_profile(
        self, request: pb.ResetProfileRequest, _caller: Caller
    ) -> pb.ResetProfileResponse:
        if not (request.name or request.picture):
            raise invalid("name", "or `picture` must be set")

        def reset(_change: Change, player: Player) -> Player:
            if request.name:
                player = player.renamed(self._names.made_up())
            return replace(player, picture_id="") if request.picture else player

        return pb.ResetProfileResponse(player=await self._alter(request.player_id, reset))

    async def silence_player(
        self, request: pb.SilencePlayerRequest, _caller: Caller
    ) -> pb.SilencePlayerResponse:
        def silence(change: Change, player: Player) -> Player:
            until_ms = request.seconds and change.now_ms + request.seconds * 1000
            return replace(player, silenced_until_ms=until_ms)

        return pb.SilencePlayerResponse(player=await self._alter(request.player_id, silence))

    async def ban_player(
        self, request: pb.BanPlayerRequest, _caller: Caller
    ) -> pb.BanPlayerResponse:
        reason = one_line("reason", request.reason, LONGEST_REASON)

        def ban(change: Change, player: Player) -> Player:
            new = Ban(reason, request.seconds and change.now_ms + request.seconds * 1000)
            if request.boards_only:
                return player.with_bans(room=player.room_ban, boards=new)
            # Their keys must outlive the ban, since a guest may have no other way back in.
            sessions.void_tokens(change, player.player_id)
            inbox.hide_from_recipients(change, player.player_id)
            return player.with_bans(room=new, boards=player.boards_ban)

        return pb.BanPlayerResponse(player=await self._alter_bans(request.player_id, ban))

    async def unban_player(
        self, request: pb.UnbanPlayerRequest, _caller: Caller
    ) -> pb.UnbanPlayerResponse:
        def unban(_change: Change, player: Player) -> Player:
            return player.with_bans(room=NO_BAN, boards=NO_BAN)

        return pb.UnbanPlayerResponse(player=await self._alter_bans(request.player_id, unban))

    async def set_player_region(
        self, request: pb.SetPlayerRegionRequest, _caller: Caller
    ) -> pb.SetPlayerRegionResponse:
        region = self._regions.read(request.region)

        def move(change: Change) -> pb.PlayerRecord:
            player = players.get(change.sql, request.player_id)
            listings.set_region(change, player, region)
            return accounts.record(change.sql, player)

        return pb.SetPlayerRegionResponse(player=await self._store.change(move))

    async def compare_players(
        self, request: pb.ComparePlayersRequest, _caller: Caller
    ) -> pb.ComparePlayersResponse:
        other_ids = _read_ids("other_ids", request.other_ids)

        def compare(sql: sa.Connection) -> pb.ComparePlayersResponse:
            player = players.get(sql, request.player_id, even_deleted=True)
            hashes = networks.of_players(sql, {player.player_id, *other_ids})
            theirs = hashes.get(player.player_id)
            response = pb.ComparePlayersResponse(created_at_ms=player.created_at_ms)
            for other in players.with_ids(sql, request.other_ids):
                response.others.add(
                    profile=other.profile,
                    created_at_ms=other.created_at_ms,
                    same_network=same_network(theirs, hashes.get(other.player_id)),
                )
            return response

        return await self._store.read(compare)

    async def list_reports(
        self, request: pb.ListReportsRequest, _caller: Caller
    ) -> pb.ListReportsResponse:
        if request.player_id:
            check_key("player_id", request.player_id)
        return await self._store.read(lambda sql: reports.page(sql, request))

    async def resolve_reports(
        self, request: pb.ResolveReportsRequest, _caller: Caller
    ) -> pb.ResolveReportsResponse:
        report_ids = _read_ids("report_ids", request.report_ids)
        upheld = request.outcome == pb.FiledReport.OUTCOME_UPHELD
        if not upheld and request.outcome != pb.FiledReport.OUTCOME_DISMISSED:
            raise invalid("outcome", "must be OUTCOME_UPHELD or OUTCOME_DISMISSED")
        note = request.note and one_line("note", request.note, LONGEST_NOTE)
        await self._store.change(
            lambda change: reports.resolve(change, report_ids, note, upheld=upheld)
        )
        return pb.ResolveReportsResponse()

    async def dismiss_reports(
        self, request: pb.DismissReportsRequest, _caller: Caller
    ) -> pb.DismissReportsResponse:
        report_ids = _read_ids("report_ids", request.report_ids)
        await self._store.change(lambda change: reports.dismiss(change, report_ids))
        return pb.DismissReportsResponse()

    async def count_daily_reports(
        self, request: pb.CountDailyReportsRequest, _caller: Caller
    ) -> pb.CountDailyReportsResponse:
        days = latest_days(day_count(request.days), self._zone, now_ms())
        return await self._store.read(lambda sql: reports.count_daily(sql, days))

    async def list_load_test_players(
        self, request: pb.ListLoadTestPlayersRequest, _caller: Caller
    ) -> pb.ListLoadTestPlayersResponse:
        player_ids, next_token = await self._store.read(
            lambda sql: players.of_realm(
                sql, LOAD_TEST_REALM, request.page_size, request.page_token
            )
        )
        return pb.ListLoadTestPlayersResponse(player_ids=player_ids, next_page_token=next_token)

    async def remove_load_test_players(
        self, request: pb.RemoveLoadTestPlayersRequest, _caller: Caller
    ) -> pb.RemoveLoadTestPlayersResponse:
        player_ids = _read_ids("player_ids", request.player_ids)
        if any(realm_of(player_id) != LOAD_TEST_REALM for player_id in player_ids):
            raise invalid("player_ids", "may name only players whom a load test made")
        await self._store.change(
            lambda change: accounts.erase(change, players.with_ids(change.sql, player_ids))
        )
        return pb.RemoveLoadTestPlayersResponse()

    async def record_action(
        self, request: pb.RecordActionRequest, _caller: Caller
    ) -> pb.RecordActionResponse:
        _check_action(request.action)
        await self._store.change(
            lambda change: actions.record(change.sql, request.action, change.now_ms)
        )
        return pb.RecordActionResponse()

    async def list_actions(
        self, request: pb.ListActionsRequest, _caller: Caller
    ) -> pb.ListActionsResponse:
        subject = request.subject and check_key("subject", request.subject)
        if len(request.without_operators) > MOST_OPERATORS_LEFT_OUT:
            raise invalid("without_operators", f"may have at most {MOST_OPERATORS_LEFT_OUT} names")
        without = [one_line("without_operators", name, 200) for name in request.without_operators]
        return await self._store.read(
            lambda sql: actions.page(sql, subject, request.page_size, request.page_token, without)
        )

    async def _alter(
        self, player_id: str, alter: Callable[[Change, Player], Player]
    ) -> pb.PlayerRecord:
        def work(change: Change) -> pb.PlayerRecord:
            before = players.get(change.sql, player_id)
            return accounts.record(change.sql, players.save(change, before, alter(change, before)))

        return await self._store.change(work)

    async def _alter_bans(
        self, player_id: str, alter: Callable[[Change, Player], Player]
    ) -> pb.PlayerRecord:
        def work(change: Change) -> pb.PlayerRecord:
            # A deleted player is still on the boards, so the operator must be able to ban them.
            before = players.get(change.sql, player_id, even_deleted=True)
            after = players.save(change, before, alter(change, before))
            listings.publish(change, after)
            if after.room_ban != before.room_ban:
                relations.tell_others(change, player_id)
            return accounts.record(change.sql, after)

        return await self._store.change(work)


def _read_ids(field: str, ids: Sequence[str]) -> set[str]:
    if len(ids) > MAX_PAGE_SIZE:
        raise invalid(field, f"may have at most {MAX_PAGE_SIZE} ids")
    return {check_key(field, id_) for id_ in ids}


def _check_action(action: pb.OperatorAction) -> None:
    one_line("operator", action.operator, LONGEST_OPERATOR)
    for field in ("action_id", "command"):
        check_key(field, getattr(action, field))
    for field in ("subject", "outcome"):
        if value := getattr(action, field):
            check_key(field, value)
    if action.detail:
        one_line("detail", action.detail, LONGEST_ARGUMENT)
    if len(action.arguments) > MAX_ARGUMENTS:
        raise invalid("arguments", f"may be at most {MAX_ARGUMENTS}")
    for name, value in action.arguments.items():
        check_key("arguments", name)
        if len(value) > LONGEST_ARGUMENT:
            raise invalid("arguments", f"may have at most {LONGEST_ARGUMENT:,} characters each")
