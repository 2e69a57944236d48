"""Blocking and reporting."""

import sqlalchemy as sa

from cardroom_accounts.api.calls import AccountCalls, other_player_id
from cardroom_accounts.store import blocks, inbox, players
from cardroom_accounts.store.evidence import reports
from cardroom_accounts.store.friends import relations
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.transactions import Change
from cardroom_proto.refusals import invalid
from cardroom_proto.v1 import account_pb2 as pb
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key, one_line

LONGEST_COMMENT = 500
MAX_QUOTED_LINES = 10
LONGEST_QUOTED_LINE = 280  # as long as a line of chat


class OtherPlayerCalls(AccountCalls):
    async def block_player(
        self, request: pb.BlockPlayerRequest, caller: Caller
    ) -> pb.BlockPlayerResponse:
        other_id = other_player_id("player_id", request.player_id, caller)

        def block(change: Change, player: Player) -> None:
            blocks.add(change, player.player_id, players.get(change.sql, other_id).player_id)
            relations.block(change, player.player_id, other_id)
            inbox.withdraw_between(change, player.player_id, other_id)

        await self.change_as(caller, block)
        return pb.BlockPlayerResponse()

    async def unblock_player(
        self, request: pb.UnblockPlayerRequest, caller: Caller
    ) -> pb.UnblockPlayerResponse:
        other_id = other_player_id("player_id", request.player_id, caller)
        await self.change_as(
            caller, lambda change, player: blocks.remove(change, player.player_id, other_id)
        )
        return pb.UnblockPlayerResponse()

    async def list_blocked_players(
        self, request: pb.ListBlockedPlayersRequest, caller: Caller
    ) -> pb.ListBlockedPlayersResponse:
        def read(sql: sa.Connection, player: Player) -> pb.ListBlockedPlayersResponse:
            ids, next_token = blocks.page(
                sql, player.player_id, request.page_size, request.page_token
            )
            return pb.ListBlockedPlayersResponse(
                players=players.profiles(sql, ids), next_page_token=next_token
            )

        return await self.read_as(caller, read)

    async def report_player(
        self, request: pb.ReportPlayerRequest, caller: Caller
    ) -> pb.ReportPlayerResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        report = _read_report(request.report, caller)
        wanted_chat = await self.change_as(
            caller, lambda change, player: reports.add(change, player.player_id, key, report)
        )
        if wanted_chat:
            await self.chat_fetcher.fetch(wanted_chat)
        return pb.ReportPlayerResponse()


def _read_report(report: pb.Report, caller: Caller) -> pb.Report:
    if report.kind == pb.Report.KIND_UNSPECIFIED or report.kind not in pb.Report.Kind.values():
        raise invalid("report.kind", "must say what is wrong")
    if len(report.quoted_lines) > MAX_QUOTED_LINES:
        raise invalid("report.quoted_lines", f"may have at most {MAX_QUOTED_LINES} lines")
    comment = " ".join(report.comment.split())
    return pb.Report(
        player_id=other_player_id("report.player_id", report.player_id, caller),
        kind=report.kind,
        comment=comment and one_line("report.comment", comment, LONGEST_COMMENT),
        table_id=report.table_id and check_key("report.table_id", report.table_id),
        hand_id=report.hand_id and check_key("report.hand_id", report.hand_id),
        quoted_lines=map(_read_quoted_line, report.quoted_lines),
    )


def _read_quoted_line(line: pb.Report.QuotedLine) -> pb.Report.QuotedLine:
    if line.sent_at_ms < 0:
        raise invalid("report.quoted_lines.sent_at_ms", "may not be negative")
    text = one_line("report.quoted_lines.text", line.text, LONGEST_QUOTED_LINE)
    return pb.Report.QuotedLine(text=text, sent_at_ms=line.sent_at_ms)
