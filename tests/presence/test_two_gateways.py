"""Presence and news in a real room, with the Python SDK."""

import asyncio
from contextlib import AsyncExitStack, aclosing

import pytest
from nats.errors import NoRespondersError

from cardroom_client import Client
from cardroom_proto.operator.v1.accounts_pb2 import BanPlayerRequest
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from cardroom_proto.v1.play_pb2 import Pong, ServerFrame
from cardroom_room.players.news import PlayerNews
from cardroom_runtime.feeds.bus import connected_bus
from tests.gateway.wire import frame, raw_stream, token_for
from tests.harness import Stack, eventually

HERE, THERE = "gateway", "gateway-2"


@pytest.fixture(scope="module")
async def stack():
    async with Stack(["gateway", "accounts", "ledger", "lobby", "table"]) as stack:
        await stack.add_replica("gateway")
        yield stack


@pytest.fixture
async def on_exit():
    async with AsyncExitStack() as on_exit:
        yield on_exit


@pytest.fixture
def connect(stack, on_exit):
    async def connect(gateway, friend_of=None, **options):
        """A client whose `seen` is kept as its friends who are online."""
        client = await on_exit.enter_async_context(Client(stack.address(gateway), **options))
        client.seen, client.views = None, []

        async def follow():
            async for online in client.presence.follow():
                client.seen = online
                client.views.append(online)

        following = asyncio.create_task(follow())
        on_exit.callback(lambda: following.cancel() or following.exception())  # closing ends it
        await eventually(lambda: client.seen is not None)
        if friend_of:
            await client.friends.request(friend_of.player_id)
            await friend_of.friends.accept(client.player_id)
            await sees(friend_of, client, "online")
        return client

    return connect


async def sees(viewer, friend, wanted):
    def place():
        presence = viewer.seen.get(friend.player_id)
        return "offline" if presence is None else presence.table.id or "online"

    def check():
        assert place() == wanted
        return True

    await eventually(check)


async def test_only_friends_see_each_other_and_only_while_they_choose(connect):
    ann, stranger = await connect(HERE), await connect(THERE)
    bob, cat = await connect(THERE, friend_of=ann), await connect(HERE, friend_of=ann)
    await sees(bob, ann, "online")

    await ann.friends.update_settings(appear_offline=True)
    await sees(bob, ann, "offline")
    await sees(cat, ann, "offline")
    views = len(bob.views)
    second_device = await connect(THERE, device_key=ann.device_key)
    table = await ann.lobby.create_table("big_two")
    assert set(second_device.seen) == {bob.player_id, cat.player_id}
    await connect(HERE, friend_of=bob)  # so that whatever would leak has had its time
    assert not any(ann.player_id in view for view in bob.views[views:])
    await ann.friends.update_settings(appear_offline=False)
    await sees(bob, ann, table.id)

    await ann.friends.remove(bob.player_id)
    await ann.players.block(cat.player_id)
    for former in (bob, cat):
        await sees(former, ann, "offline")
        await sees(ann, former, "offline")
    assert stranger.views == [{}]


async def test_a_public_table_is_shown_and_a_private_one_is_not(connect):
    ann = await connect(HERE)
    bob = await connect(THERE, friend_of=ann)
    private = await bob.lobby.create_table("big_two", kind="private")
    public = await bob.lobby.create_table("big_two")
    await sees(ann, bob, public.id)
    shown = ann.seen[bob.player_id].table
    assert (shown.game, shown.has_room) == ("big_two", True)
    assert shown.stake_cents == (await ann.lobby.table(public.id)).config.stake_cents
    await public.leave()
    await sees(ann, bob, "online")
    assert private.id not in repr(ann.views)


async def test_a_player_is_online_until_their_last_device_goes_or_they_are_banned(stack, connect):
    ann = await connect(HERE)
    bob, cat = await connect(THERE, friend_of=ann), await connect(THERE, friend_of=ann)
    laptop = await connect(HERE, device_key=bob.device_key)
    views = len(ann.views)
    await bob.close()
    laptop.stream.reconnect()
    await cat.close()
    await sees(ann, cat, "offline")
    assert all(bob.player_id in view for view in ann.views[views:])
    operator = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
    await operator.BanPlayer(BanPlayerRequest(player_id=bob.player_id, reason="Collusion"))
    await sees(ann, bob, "offline")


async def test_a_killed_gateway_clears_and_a_new_one_learns_where_everybody_is(stack, connect):
    ann = await connect(HERE)
    bob = await connect(THERE, friend_of=ann)
    table = await ann.lobby.create_table("big_two")
    await sees(bob, ann, table.id)
    await stack.kill(THERE)
    await sees(ann, bob, "offline")
    bob.seen = {}
    await stack.start(THERE)
    await sees(ann, bob, "online")
    await sees(bob, ann, table.id)


class Sender:
    """What `PlayerNews` needs of a service."""

    def __init__(self, bus, on_exit):
        self.bus = bus
        self.spawn = lambda work: on_exit.callback(asyncio.create_task(work).cancel)


def numbered(echo):
    return ServerFrame(pong=Pong(echo=echo))


async def test_news_reaches_a_players_devices_in_order_and_nobody_else(stack, on_exit):
    async def open_stream(gateway, player_id, wants_news=True):
        stream = await on_exit.enter_async_context(raw_stream(stack, "ws", gateway=gateway))
        hello = {"access_token": token_for(stack, player_id), "wants_news": wants_news}
        await stream.send(frame(hello=hello))
        await stream.until("catch_up" if wants_news else "welcome")
        return stream

    bus = await on_exit.enter_async_context(connected_bus(stack.settings))
    devices = [await open_stream(HERE, "a1"), await open_stream(THERE, "a1")]
    uninterested, other = await open_stream(HERE, "a1", False), await open_stream(HERE, "b2")
    news = PlayerNews(Sender(bus, on_exit))
    for stream in (*devices, other):  # a sender that starts may have died with news unsent
        assert (await stream.next()).HasField("catch_up")

    news.send([*(f"c{number}" for number in range(3_000)), "a1"], numbered(1))
    news.send(["a1", "b2"], numbered(2))
    for stream in devices:
        assert [await stream.next(), await stream.next()] == [numbered(1), numbered(2)]
    assert await other.next() == numbered(2)
    await uninterested.send(frame(ping={"echo": 3}))
    assert (await uninterested.next()).pong.echo == 3


async def test_a_gateway_listens_only_for_the_players_whom_it_holds(stack):
    async def is_heard():  # NATS answers a request that has no subscriber with an error
        async with bus.confirmed() as nats:
            try:
                await nats.request("cardroom.news.d4", numbered(1).SerializeToString(), 0.2)
            except NoRespondersError:
                return False
            except TimeoutError:
                return True

    async def is_unheard():
        return not await is_heard()

    async with connected_bus(stack.settings) as bus:
        await eventually(is_unheard)
        async with raw_stream(stack, "grpc") as stream:
            await stream.send(frame(hello={"access_token": token_for(stack, "d4")}))
            await stream.send(frame(follow_presence={"enabled": True}))
            await stream.until("catch_up")
            assert await is_heard()
        await eventually(is_unheard)


async def test_all_recovers_when_nats_and_accounts_are_killed(stack, connect):
    ann = await connect(HERE)
    bob = await connect(THERE, friend_of=ann)
    async with aclosing(ann.stream.news("friends_changed")) as news, asyncio.timeout(60):
        assert await anext(news) is None
        await stack.kill("nats")
        await bob.friends.update_settings(appear_offline=True)
        await stack.start("nats")
        assert await anext(news) is None
    await sees(ann, bob, "offline")

    await stack.restart("accounts")
    await bob.friends.update_settings(appear_offline=False)
    await sees(ann, bob, "online")
    with ann.stream.frames("friends_changed") as changes:
        await bob.friends.remove(ann.player_id)
        await eventually(lambda: changes.unread)
