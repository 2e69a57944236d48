"""`NoticeService`: the operator's words to one player, or to all."""

import sqlalchemy as sa

from cardroom_accounts.domain.ids import derived_id
from cardroom_accounts.store import inbox, players
from cardroom_accounts.store.transactions import Change, Store
from cardroom_proto.operator.v1 import notices_pb2 as pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.inbox_pb2 import InboxMessage, OperatorNotice
from cardroom_room.players.news import EVERYONE
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key, one_line

LONGEST_TEXT = 500
# Or every new player would find all the notices that the room has ever sent.
DEFAULT_FOR_EVERYONE_S = 30 * 24 * 3_600

_TOPIC = "notice:"


class NoticeApi:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def send_notice(
        self, request: pb.SendNoticeRequest, _caller: Caller
    ) -> pb.SendNoticeResponse:
        check_key("idempotency_key", request.idempotency_key)
        if not (request.player_id or request.everyone):
            raise invalid("player_id", "or `everyone` must be set")
        notice = OperatorNotice(
            text=one_line("text", request.text, LONGEST_TEXT),
            text_zh=request.text_zh and one_line("text_zh", request.text_zh, LONGEST_TEXT),
        )
        key = derived_id(request.idempotency_key, request.player_id, notice.text, notice.text_zh)
        notice_id = inbox.id_for(key)
        seconds = request.seconds or (DEFAULT_FOR_EVERYONE_S if request.everyone else 0)

        def send(change: Change) -> None:
            expires_at_ms = seconds and change.now_ms + seconds * 1000
            message = InboxMessage(operator_notice=notice, expires_at_ms=expires_at_ms)
            if request.everyone:
                inbox.send_to_everyone(change, message, topic=_TOPIC + notice_id, key=key)
            else:
                player_id = players.get(change.sql, request.player_id).player_id
                inbox.send(change, [player_id], message, topic=_TOPIC + notice_id, key=key)

        await self._store.change(send)
        return pb.SendNoticeResponse(notice_id=notice_id)

    async def list_sent_notices(
        self, request: pb.ListSentNoticesRequest, _caller: Caller
    ) -> pb.ListSentNoticesResponse:
        def read(sql: sa.Connection) -> pb.ListSentNoticesResponse:
            whose = players.get(sql, request.player_id).player_id if request.player_id else EVERYONE
            notices, next_token = inbox.page_on_topics(
                sql, whose, _TOPIC, request.page_size, request.page_token
            )
            return pb.ListSentNoticesResponse(notices=notices, next_page_token=next_token)

        return await self._store.read(read)

    async def withdraw_notice(
        self, request: pb.WithdrawNoticeRequest, _caller: Caller
    ) -> pb.WithdrawNoticeResponse:
        topic = _TOPIC + check_key("notice_id", request.notice_id)

        def withdraw(change: Change) -> None:
            if not inbox.has_topic(change.sql, topic):
                raise Refusal(Reason.NOT_FOUND, "There is no such notice.")
            inbox.withdraw(change, topic)

        await self._store.change(withdraw)
        return pb.WithdrawNoticeResponse()
