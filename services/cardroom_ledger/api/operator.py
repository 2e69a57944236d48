"""`LedgerOperatorService`."""

from zoneinfo import ZoneInfo

import grpc
import sqlalchemy as sa
import structlog

from cardroom_ledger.api.commits import Commits, commit_one
from cardroom_ledger.api.deleted_players import check_not_deleted
from cardroom_ledger.api.top_ups import next_top_up_at_ms
from cardroom_ledger.domain.checks import (
    LONGEST_REASON,
    check_annulment,
    check_cents,
    check_id,
    check_times,
)
from cardroom_ledger.domain.opponents import Opponents
from cardroom_ledger.domain.orders import Keyed
from cardroom_ledger.domain.past_hands import TimeRange
from cardroom_ledger.jobs.annuller import Annuller
from cardroom_ledger.jobs.auditor import Auditor
from cardroom_ledger.store.batches import has_receipt
from cardroom_ledger.store.entries import archive_block
from cardroom_ledger.store.escrows import read_held_fees, read_open_escrows
from cardroom_ledger.store.hands import hands_of
from cardroom_ledger.store.house import read_days
from cardroom_ledger.store.statements import (
    has_had_hold,
    known_wallet,
    read_holds,
    read_open_holds,
    read_statement,
)
from cardroom_proto.internal.v1.ledger_pb2 import (
    CloseEscrow,
    Operation,
    Release,
)
from cardroom_proto.operator.v1 import ledger_pb2 as operator_pb2
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_room.days import day_count, latest_days
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key, one_line
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feeds.feed import feed_head
from cardroom_runtime.rpc.paging import MAX_PAGE_SIZE, read_page_token
from cardroom_runtime.sql.blocks import archive_for_a_while
from cardroom_runtime.sql.database import Database

MAX_REPAYMENTS = 1_000

log = structlog.get_logger()


class OperatorApi:
    def __init__(
        self,
        database: Database,
        commits: Commits,
        auditor: Auditor,
        annuller: Annuller,
        accounts: grpc.aio.Channel,
        zone: ZoneInfo,
    ) -> None:
        self._database = database
        self._commits = commits
        self._auditor = auditor
        self._annuller = annuller
        self._accounts = accounts
        self._zone = zone

    async def adjust_chips(
        self, request: operator_pb2.AdjustChipsRequest, _caller: Caller
    ) -> operator_pb2.AdjustChipsResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        player_id = check_id("player_id", request.player_id)
        cents = check_cents("change_cents", request.change_cents)
        if not cents:
            raise invalid("change_cents", "may not be zero")
        request.reason = one_line("reason", request.reason, LONGEST_REASON)
        order = Keyed(request)
        if cents > 0 and not await self._database.read(lambda sql: has_receipt(sql, order)):
            await check_not_deleted(self._accounts, player_id)
        await commit_one(self._commits, order)
        log.info("chips_adjusted", idempotency_key=key, player_id=player_id, change_cents=cents)
        wallet = await self._database.read(lambda sql: known_wallet(sql, player_id))
        return operator_pb2.AdjustChipsResponse(balance=wallet.balance())

    async def release_hold(
        self, request: operator_pb2.ReleaseHoldRequest, _caller: Caller
    ) -> operator_pb2.ReleaseHoldResponse:
        player_id = check_id("player_id", request.player_id)
        hold_id = check_id("hold_id", request.hold_id)
        if not await self._database.read(
            lambda sql: has_had_hold(sql, known_wallet(sql, player_id), hold_id)
        ):
            raise Refusal(Reason.NOT_FOUND, "The player has no such hold.")
        release = Release(player_id=player_id, hold_id=hold_id)
        await commit_one(
            self._commits, Keyed(Operation(key=f"stranded:{hold_id}", release=release))
        )
        wallet = await self._database.read(lambda sql: known_wallet(sql, player_id))
        return operator_pb2.ReleaseHoldResponse(balance=wallet.balance())

    async def get_player_statement(
        self, request: operator_pb2.GetPlayerStatementRequest, _caller: Caller
    ) -> operator_pb2.GetPlayerStatementResponse:
        player_id = check_id("player_id", request.player_id)

        def read(sql: sa.Connection) -> operator_pb2.GetPlayerStatementResponse:
            wallet = known_wallet(sql, player_id)
            statement = read_statement(sql, wallet, request.page_size, request.page_token)
            return operator_pb2.GetPlayerStatementResponse(
                balance=wallet.balance(),
                holds=read_holds(sql, wallet, MAX_PAGE_SIZE, "").holds,
                lines=statement.lines,
                next_page_token=statement.next_page_token,
                next_top_up_at_ms=next_top_up_at_ms(wallet),
            )

        return await self._database.read(read)

    async def annul_hands(
        self, request: operator_pb2.AnnulHandsRequest, _caller: Caller
    ) -> operator_pb2.AnnulHandsResponse:
        check_annulment(request)
        if request.dry_run:
            report = await self._annuller.preview(request)
        else:
            check_key("idempotency_key", request.idempotency_key)
            request.reason = one_line("reason", request.reason, LONGEST_REASON)
            report = await self._annuller.annul(request)
        del report.repayments[MAX_REPAYMENTS:]
        return report

    async def list_opponents(
        self, request: operator_pb2.ListOpponentsRequest, _caller: Caller
    ) -> operator_pb2.ListOpponentsResponse:
        player_id = check_id("player_id", request.player_id)
        check_times(request.from_ms, request.until_ms)
        after = read_page_token(request.page_token)
        wallet, head = await self._database.read(
            lambda sql: (known_wallet(sql, player_id), feed_head(sql))
        )
        times, opponents = TimeRange(request.from_ms, request.until_ms), Opponents(player_id)
        async for hands in hands_of(self._database, wallet.account, head):
            for hand in hands:
                if hand.annulment is None and times.has(hand):
                    opponents.add(hand)
        return opponents.page(request.page_size, after)

    async def list_open_holds(
        self, request: operator_pb2.ListOpenHoldsRequest, _caller: Caller
    ) -> operator_pb2.ListOpenHoldsResponse:
        page = (request.page_size, request.page_token)
        return await self._database.read(lambda sql: read_open_holds(sql, *page))

    async def list_open_escrows(
        self, request: operator_pb2.ListOpenEscrowsRequest, _caller: Caller
    ) -> operator_pb2.ListOpenEscrowsResponse:
        page = (request.page_size, request.page_token)
        return await self._database.read(lambda sql: read_open_escrows(sql, *page))

    async def refund_escrow(
        self, request: operator_pb2.RefundEscrowRequest, _caller: Caller
    ) -> operator_pb2.RefundEscrowResponse:
        tournament_id = check_id("tournament_id", request.tournament_id)
        fees = await self._database.read(lambda sql: read_held_fees(sql, [tournament_id]))
        if fees:
            closing = CloseEscrow(tournament_id=tournament_id)
            operation = Operation(key=f"stranded-escrow:{tournament_id}", close_escrow=closing)
            await commit_one(self._commits, Keyed(operation))
        cents = sum(fee.cents for fee in fees)
        return operator_pb2.RefundEscrowResponse(fee_count=len(fees), cents=cents)

    async def list_house_days(
        self, request: operator_pb2.ListHouseDaysRequest, _caller: Caller
    ) -> operator_pb2.ListHouseDaysResponse:
        days = latest_days(day_count(request.days), self._zone, now_ms())
        totals = await self._database.read(lambda sql: read_days(sql, days))
        return operator_pb2.ListHouseDaysResponse(days=totals)

    async def audit_ledger(
        self, _request: operator_pb2.AuditLedgerRequest, _caller: Caller
    ) -> operator_pb2.AuditLedgerResponse:
        return await self._auditor.audit()

    async def archive_ledger(
        self, request: operator_pb2.ArchiveLedgerRequest, _caller: Caller
    ) -> operator_pb2.ArchiveLedgerResponse:
        count, finished = await archive_for_a_while(
            self._database, archive_block, request.before_ms
        )
        return operator_pb2.ArchiveLedgerResponse(entry_count=count, finished=finished)
