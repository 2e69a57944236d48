"""The inbox: read by its player, and written by other services."""

from cardroom_accounts.api.calls import PlayerCalls
from cardroom_accounts.store import inbox
from cardroom_accounts.store.transactions import Change, Store
from cardroom_proto.internal.v1.inbox_pb2 import NotifyRequest, NotifyResponse
from cardroom_proto.refusals import invalid
from cardroom_proto.v1 import inbox_pb2 as pb
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key, one_line
from cardroom_runtime.rpc.paging import MAX_PAGE_SIZE

MAX_RECIPIENTS = 10_000
MAX_NOTIFICATIONS = 100  # each takes several queries, while every other change waits
LONGEST_KEY = 200


class InboxApi(PlayerCalls):
    async def list_inbox(
        self, request: pb.ListInboxRequest, caller: Caller
    ) -> pb.ListInboxResponse:
        messages, next_token = await self.read_as(
            caller,
            lambda sql, player: inbox.page(
                sql, player.player_id, request.page_size, request.page_token
            ),
        )
        return pb.ListInboxResponse(messages=messages, next_page_token=next_token)

    async def mark_read(self, request: pb.MarkReadRequest, caller: Caller) -> pb.MarkReadResponse:
        if len(request.message_ids) > MAX_PAGE_SIZE:
            raise invalid("message_ids", f"may have at most {MAX_PAGE_SIZE} ids")
        ids = {check_key("message_ids", id_) for id_ in request.message_ids}
        await self.change_as(
            caller, lambda change, player: inbox.mark_read(change, player.player_id, ids)
        )
        return pb.MarkReadResponse()


class NotificationApi:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def notify(self, request: NotifyRequest, _caller: Caller) -> NotifyResponse:
        _check(request)

        def notify(change: Change) -> None:
            for withdrawal in request.withdrawals:
                inbox.withdraw(change, withdrawal.topic, list(withdrawal.player_ids) or None)
            for each in request.notifications:
                ids = list(each.player_ids)
                inbox.send(change, ids, each.message, topic=each.topic, key=each.key)

        await self._store.change(notify)
        return NotifyResponse()


def _check(request: NotifyRequest) -> None:
    if len(request.notifications) > MAX_NOTIFICATIONS:
        raise invalid("notifications", f"may be at most {MAX_NOTIFICATIONS}")
    id_lists = [each.player_ids for each in request.notifications]
    id_lists += [each.player_ids for each in request.withdrawals]
    if sum(len(ids) or 1 for ids in id_lists) > MAX_RECIPIENTS:
        raise invalid("player_ids", f"may have at most {MAX_RECIPIENTS:,} ids in all")
    for ids in id_lists:
        for player_id in ids:
            check_key("player_ids", player_id)
    for withdrawal in request.withdrawals:
        one_line("topic", withdrawal.topic, LONGEST_KEY)
    for notification in request.notifications:
        one_line("key", notification.key, LONGEST_KEY)
        if notification.topic:
            one_line("topic", notification.topic, LONGEST_KEY)
        if notification.message.WhichOneof("kind") is None:
            raise invalid("message", "must have a kind")
