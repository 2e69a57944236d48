"""Fetches the chat of each reported table from its game's hosts, however long they are down."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import structlog

from cardroom_accounts.store.evidence import chats
from cardroom_accounts.store.evidence.chats import WantedChat
from cardroom_accounts.store.transactions import Store
from cardroom_proto.internal.v1.table_host_pb2 import (
    GetChatEvidenceRequest,
    GetChatEvidenceResponse,
)
from cardroom_proto.operator.v1.accounts_pb2 import FiledReport
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.tables.hosts import TableHosts
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.clock import DAY_MS, now_ms

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceAsyncStub

# The reporter waits for the first attempt.
HOST_DEADLINE_S = 2.0
RETRY_EVERY_S = 2.0
GIVE_UP_AFTER_MS = DAY_MS

_FINAL_REASONS = (Reason.TABLE_NOT_FOUND, Reason.TABLE_CLOSED, Reason.INVALID_ARGUMENT)

log = structlog.get_logger()


class ChatFetcher:
    """Spawn `run`."""

    def __init__(self, store: Store, hosts: TableHosts) -> None:
        self._store = store
        self._hosts = hosts

    async def run(self) -> None:
        while True:
            await asyncio.sleep(until_beat_s(RETRY_EVERY_S))
            with suppress(Refusal):
                silent_games = set()
                for wanted in await self._store.poll(chats.wanted):
                    game = wanted.table_id.partition("-")[0]
                    if game not in silent_games and not await self.fetch(wanted):
                        silent_games.add(game)

    async def fetch(self, wanted: WantedChat) -> bool:
        """False if it must be tried again."""
        try:
            lines = await self._lines_of(wanted)
            await self._store.change(lambda change: chats.settle(change, wanted.report_id, lines))
        except Refusal:
            return False
        except Exception:  # the report is stored, so it would end the service again at every start
            log.exception("chat_fetch_failed", report_id=wanted.report_id)
            return False
        return True

    async def _lines_of(self, wanted: WantedChat) -> list[FiledReport.ChatLine] | None:
        """None if they will never be had."""
        request = GetChatEvidenceRequest(
            table_id=wanted.table_id,
            speaker_id=wanted.player_id,
            quoted_times_ms=wanted.quoted_times_ms,
        )

        async def ask(host: "TableHostServiceAsyncStub") -> GetChatEvidenceResponse:
            return await host.GetChatEvidence(request, timeout=HOST_DEADLINE_S)

        try:
            response = await self._hosts.call(wanted.table_id, ask)
        except Refusal as refusal:
            is_too_late = now_ms() > wanted.reported_at_ms + GIVE_UP_AFTER_MS
            if refusal.reason in _FINAL_REASONS or is_too_late:
                return None
            raise
        return [
            FiledReport.ChatLine(
                player_id=line.sender.player_id, text=line.text, sent_at_ms=line.sent_at_ms
            )
            for line in response.lines
        ]
