"""Inboxes in a running room: who gets what, how often, and what reaches the operator's log."""

import asyncio
import secrets

import pytest

from cardroom_proto.internal.v1.inbox_pb2 import Notification, NotifyRequest, Withdrawal
from cardroom_proto.internal.v1.inbox_pb2_grpc import NotificationServiceStub
from cardroom_proto.v1.account_pb2 import ExportAccountRequest
from cardroom_proto.v1.inbox_pb2 import InboxMessage, TableInvitation
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.clock import now_ms
from tests.accounts.phones import refused
from tests.admin.command_line import Operator, deployment_of
from tests.harness import eventually
from tests.harness.server_api import Studio, make_key
from tests.harness.stack import shared_forker

SEND, LIST, WITHDRAW = (
    f"NoticeService/{name}" for name in ("SendNotice", "ListSentNotices", "WithdrawNotice")
)


@pytest.fixture
async def studio(stack):
    secret = await make_key(stack, f"inbox-{secrets.token_hex(4)}")
    async with Studio(stack.server_api.http_url, secret) as studio:
        yield studio


def about(table_id, *clients, sender=None, topic="", expires_at_ms=0):
    message = InboxMessage(
        table_invitation=TableInvitation(table_id=table_id),
        sender=sender and Profile(player_id=sender.player_id),
        expires_at_ms=expires_at_ms,
    )
    player_ids = [client.player_id for client in clients]
    return Notification(player_ids=player_ids, key=table_id, topic=topic, message=message)


async def notify(stack, *notifications, withdrawals=()):
    request = NotifyRequest(notifications=notifications, withdrawals=withdrawals)
    await NotificationServiceStub(stack.channel("accounts")).Notify(request, wait_for_ready=True)


def gist(message):
    return message.table_invitation.table_id or message.operator_notice.text


async def waiting_for(client):
    return sorted([gist(message) async for message in client.inbox.messages(page_size=2)])


async def soon(items):
    return await asyncio.wait_for(anext(items), 30)


async def pushes_to(client):
    """Only what the stream itself brings, and never what a client has read again."""
    with client.stream.frames("catch_up") as news_is_flowing:
        await client.stream.open()
        await soon(news_is_flowing)
    return client.stream.frames("inbox")


async def test_a_message_is_pushed_to_each_device_and_kept_until_one_reads_it(room, stack):
    ann, bob = await room.guests(2)
    tablet = await room.other_device(ann)
    devices = [await pushes_to(ann), await pushes_to(tablet)]
    await notify(stack, about("one", ann, sender=bob))
    for pushes in devices:
        [message] = (await soon(pushes)).inbox.added
        assert (gist(message), message.sender) == ("one", bob.profile)
    assert [each async for each in ann.inbox.messages()] == [message]
    assert (await ann.stubs.account.ExportAccount(ExportAccountRequest())).data.inbox == [message]

    await bob.inbox.mark_read(message.id)
    assert (await waiting_for(ann), await waiting_for(bob)) == (["one"], [])
    await tablet.inbox.mark_read(message.id, "unknown")
    assert (await soon(devices[0])).inbox.removed_ids == [message.id]
    await notify(stack, about("one", ann, bob))
    assert (await waiting_for(ann), await waiting_for(bob)) == ([], ["one"])


async def test_a_message_can_be_replaced_withdrawn_or_left_to_expire(room, stack):
    ann, bob = await room.guests(2)
    topic = ann.player_id
    started, moved = about("started", ann, bob, topic=topic), about("moved", ann, topic=topic)
    lapsed = about("lapsed", ann, expires_at_ms=now_ms() - 1)
    later = about("later", ann, expires_at_ms=now_ms() + 600_000)
    await notify(stack, started, moved, lapsed, later, about("other", ann))
    await notify(stack, started)  # a late repeat must not displace what replaced it
    assert await waiting_for(ann) == ["later", "moved", "other"]

    await notify(stack, withdrawals=[Withdrawal(topic=topic, player_ids=[ann.player_id])])
    assert (await waiting_for(ann), await waiting_for(bob)) == (["later", "other"], ["started"])
    await notify(stack, withdrawals=[Withdrawal(topic=topic)])
    assert await waiting_for(bob) == []


async def test_a_ban_hides_a_senders_messages_and_a_block_or_deletion_ends_them(
    room, stack, studio
):
    ann, banned, blocked, deleted = await room.guests(4)
    senders = {"banned": banned, "blocked": blocked, "deleted": deleted}
    await notify(stack, *(about(name, ann, sender=each) for name, each in senders.items()))
    pushes = await pushes_to(ann)
    await studio.call("AccountsOperatorService/BanPlayer", playerId=banned.player_id, reason="Spam")
    await ann.players.block(blocked.player_id)
    await deleted.account.delete()
    assert [len((await soon(pushes)).inbox.removed_ids) for _ in senders] == [1, 1, 1]
    await notify(stack, *(about(f"{name} 2", ann, sender=each) for name, each in senders.items()))
    await notify(stack, about("reply", blocked, sender=ann))
    assert (await waiting_for(ann), await waiting_for(blocked)) == ([], [])

    await studio.call("AccountsOperatorService/UnbanPlayer", playerId=banned.player_id)
    await ann.players.unblock(blocked.player_id)
    assert await waiting_for(ann) == ["banned"]
    await room.hang_up(banned)
    await room.hang_up(deleted)


async def test_one_call_names_thousands_and_bad_input_is_refused_by_name(room, stack):
    ann = await room.guest()
    crowd = about("crowd", ann, ann)
    crowd.player_ids.extend(secrets.token_hex(12) for _ in range(9_998))
    await notify(stack, crowd)
    assert await waiting_for(ann) == ["crowd"]
    with refused("INVALID_ARGUMENT", field="player_ids"):
        await notify(stack, crowd, about("one too many", ann))
    with refused("INVALID_ARGUMENT", field="notifications"):
        await notify(stack, *(about(str(number), ann) for number in range(101)))
    with refused("INVALID_ARGUMENT", field="key"):
        await notify(stack, about("", ann))
    with refused("INVALID_ARGUMENT", field="message"):
        await notify(stack, Notification(key="empty", player_ids=[ann.player_id]))
    with refused("INVALID_ARGUMENT", field="topic"):
        await notify(stack, withdrawals=[Withdrawal()])
    with refused("INVALID_ARGUMENT", field="message_ids"):
        await ann.inbox.mark_read("\0")


async def test_a_notice_for_everyone_is_read_by_each_for_themselves(room, studio):
    ann, robot = await room.guest(), await room.guest(load_test=True)
    pushes = await pushes_to(ann)
    asked = {"idempotencyKey": "k", "everyone": True, "text": "Hello", "textZh": "你好"}
    sent = await studio.call(SEND, **asked)
    assert await studio.call(SEND, **asked) == sent
    [notice] = (await soon(pushes)).inbox.added
    assert (notice.id, notice.operator_notice.text_zh) == (sent["noticeId"], "你好")
    assert notice.expires_at_ms - notice.sent_at_ms == 30 * 24 * 3_600_000

    newcomer = await room.guest()
    for _ in range(2):
        await ann.inbox.mark_read(notice.id)
    assert [await waiting_for(each) for each in (ann, newcomer, robot)] == [[], ["Hello"], []]
    assert [each["id"] for each in (await studio.call(LIST))["notices"]] == [notice.id]

    pushes = await pushes_to(newcomer)
    for _ in range(2):
        await studio.call(WITHDRAW, **sent)
    assert (await soon(pushes)).inbox.removed_ids == [notice.id]
    assert await waiting_for(newcomer) == []
    assert not (await studio.call(LIST)).get("notices")


async def test_a_bad_notice_is_refused_by_name(studio):
    sound = {"idempotencyKey": "k", "everyone": True, "text": "Hello"}
    for change, field in (
        ({"everyone": False}, "player_id"),
        ({"idempotencyKey": ""}, "idempotency_key"),
        ({"text": " "}, "text"),
        ({"text": "x" * 501}, "text"),
        ({"textZh": "a\0"}, "text_zh"),
    ):
        assert (await studio.refusal(SEND, **sound | change))["field"] == field
    for method, fields in (
        (SEND, {"idempotencyKey": "k", "playerId": "nobody", "text": "Hello"}),
        (LIST, {"playerId": "a\0"}),
        (WITHDRAW, {"noticeId": "mistyped"}),
    ):
        assert (await studio.refusal(method, **fields))["reason"] == "NOT_FOUND"


async def test_the_operator_sends_lists_and_withdraws_from_the_command_line(room, stack):
    admin, ann = Operator(shared_forker(), **deployment_of(stack)), await room.guest()
    assert "--everyone" in await admin.complaint("send-notice", "To whom?")
    sent = await admin("send-notice", "Refunded", "--player", ann.player_id, "--for", "2h")
    [notice] = [message async for message in ann.inbox.messages()]
    assert (gist(notice), notice.expires_at_ms - notice.sent_at_ms) == ("Refunded", 7_200_000)
    assert f"{notice.id} " in await admin.text("notices", ann.player_id)
    await admin("withdraw-notice", sent["notice_id"])
    assert await waiting_for(ann) == []


async def test_each_message_is_one_event_with_ids_and_no_words(room, stack, studio):
    since_ms = now_ms()
    ann, bob = await room.guests(2)
    for _ in range(2):
        await notify(stack, about("t1", ann, sender=bob))
    await studio.call(SEND, idempotencyKey="k", playerId=ann.player_id, text="Private words")

    async def logged():
        page = await studio.call("EventService/ListEvents", sinceMs=since_ms, types=["inbox.*"])
        sent = [event["inboxMessageSent"] for event in page.get("events", [])]
        own = [each for each in sent if each.get("playerId") == ann.player_id]
        return own if own and own[-1]["kind"] == "operator_notice" else None

    invitation, notice = await eventually(logged)
    assert (invitation["senderId"], invitation["ids"]) == (bob.player_id, {"table_id": "t1"})
    assert "Private" not in str(notice)
    ids = {message.id async for message in ann.inbox.messages()}
    assert {invitation["messageId"], notice["messageId"]} == ids


async def test_a_follower_misses_nothing_and_hears_nothing_twice_across_crashes(room, stack):
    ann = await room.guest()
    await notify(stack, about("kept", ann), about("taken back", ann, topic=ann.player_id))
    changes = ann.inbox.changes()
    first = {gist(message): message.id for message in (await soon(changes)).added}
    assert first.keys() == {"kept", "taken back"}

    await stack.kill("gateway")
    await notify(stack, about("missed", ann), withdrawals=[Withdrawal(topic=ann.player_id)])
    await stack.kill("accounts")
    await asyncio.gather(stack.start("accounts"), stack.start("gateway"))
    change = await soon(changes)
    assert [gist(message) for message in change.added] == ["missed"]
    assert change.removed_ids == [first["taken back"]]

    await notify(stack, about("missed", ann), about("new", ann))
    assert [gist(message) for message in (await soon(changes)).added] == ["new"]
    await changes.aclose()
