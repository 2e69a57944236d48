"""Blocking and reporting other players."""

from collections.abc import AsyncIterator, Sequence
from typing import Literal

from cardroom_client.rpc.retries import new_key
from cardroom_client.rpc.stubs import Stubs
from cardroom_proto.paging import paged
from cardroom_proto.v1 import account_pb2
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.profile_pb2 import Profile


class Players:
    def __init__(self, stubs: Stubs) -> None:
        self._stub = stubs.account

    async def block(self, player_id: str) -> None:
        """Hide their chat from you, end any friendship and stop their requests, all silently."""
        await self._stub.BlockPlayer(account_pb2.BlockPlayerRequest(player_id=player_id))

    async def unblock(self, player_id: str) -> None:
        await self._stub.UnblockPlayer(account_pb2.UnblockPlayerRequest(player_id=player_id))

    def blocked(self, *, page_size: int = 0) -> AsyncIterator[Profile]:
        request = account_pb2.ListBlockedPlayersRequest(page_size=page_size)
        return paged(self._stub.ListBlockedPlayers, request, lambda page: page.players)

    async def report(
        self,
        player_id: str,
        kind: Literal["chat", "name", "picture", "cheating", "other"],
        comment: str = "",
        *,
        lines: Sequence[ChatMessage] = (),
        table_id: str = "",
        hand_id: str = "",
        idempotency_key: str | None = None,
    ) -> None:
        """Tell the operator about a player, quoting up to 10 `lines` of that player's chat."""
        if any(line.sender.player_id != player_id for line in lines):
            raise ValueError("a report may quote only the reported player's lines")
        report = account_pb2.Report(
            player_id=player_id,
            kind=account_pb2.Report.Kind.Value(f"KIND_{kind.upper()}"),
            comment=comment,
            table_id=table_id or (lines[0].table_id if lines else ""),
            hand_id=hand_id,
            quoted_lines=[
                account_pb2.Report.QuotedLine(text=line.text, sent_at_ms=line.sent_at_ms)
                for line in lines
            ],
        )
        await self._stub.ReportPlayer(
            account_pb2.ReportPlayerRequest(
                report=report, idempotency_key=idempotency_key or new_key()
            )
        )
