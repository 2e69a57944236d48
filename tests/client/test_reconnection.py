"""Each scenario runs against both SDKs, through a real room and a proxy that misbehaves.

Most of a scenario's time goes on waiting, so its four runs go side by side, each with its own
player and proxy. A failure has a note that names the SDK.
"""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest

from cardroom_client import Client, Endpoints, Refusal
from cardroom_room.players.tokens import read_token
from cardroom_runtime.clock import now_ms
from tests.client.players import PythonPlayer
from tests.client.proxy import Network
from tests.client.steps import GRANT_CENTS, listed, refused
from tests.client.typescript.driver import TypeScriptPlayer, node_process
from tests.harness import Stack, eventually

SDKS = {
    "Python over gRPC": lambda _: PythonPlayer("grpc"),
    "Python over a WebSocket": lambda _: PythonPlayer("ws"),
    "TypeScript in Node": lambda node: TypeScriptPlayer(node, "node"),
    "TypeScript with React Native's globals": lambda node: TypeScriptPlayer(node, "react-native"),
}
SCENARIO_TIMEOUT_S = 90


@dataclass
class Scene:
    player: PythonPlayer
    network: Network
    twin: Client  # the same account, on a device whose network works
    stack: Stack
    gateway: str
    barrier: asyncio.Barrier

    async def once_for_all(self, action, *args):
        """Waits for the scenario's other runs, and does something to the room that they share."""
        if await self.barrier.wait() == 0:
            await action(*args)
        await self.barrier.wait()

    async def seen(self, name):
        return (await self.player.seen())[name]

    async def sit_with_bots(self):
        """At a table for chips. Returns the id of the hand in which it is the player's turn."""
        self.table = await self.twin.lobby.create_table("big_two")
        await self.player.watch(self.table.id)
        await self.table.add_bots()
        hand_id = await self.player.next_turn()
        await self.player.leave_after_hand()
        return hand_id

    async def assert_paid_once(self, hand):
        balance = await self.twin.wallet.wait_for_cash_out(self.table.id)
        assert balance.available_cents == GRANT_CENTS + hand["payout_cents"]


@pytest.fixture(scope="module")
async def node(typescript_app):
    async with node_process(typescript_app) as node:
        yield node


@pytest.fixture(scope="module")
async def quiet_gateway(stack):
    """Its heartbeat is so slow that an SDK must notice a stall in some other way."""
    name = await stack.add_replica("gateway", heartbeat_ms=300_000)
    yield name
    await stack.stop(name)


def scenario(play):
    async def test(stack, quiet_gateway, node, connect):
        http = stack.http_url_of(quiet_gateway).removeprefix("http://")
        behind = Endpoints(stack.address(quiet_gateway), http)
        barrier = asyncio.Barrier(len(SDKS))

        async def run(sdk):
            async with AsyncExitStack() as on_exit:
                network = await on_exit.enter_async_context(Network(behind))
                player = SDKS[sdk](node)
                on_exit.push_async_callback(player.close)
                try:
                    async with asyncio.timeout(SCENARIO_TIMEOUT_S):
                        twin = await connect(device_key=await player.connect(network.endpoints))
                        await play(Scene(player, network, twin, stack, quiet_gateway, barrier))
                except (Exception, pytest.fail.Exception) as error:
                    error.add_note(f"The SDK was {sdk}.")
                    raise

        async with asyncio.TaskGroup() as runs:
            for sdk in SDKS:
                runs.create_task(run(sdk))

    test.__name__ = play.__name__
    return test


def own_moves(hand):
    mine = f"{hand['seat']} "
    return [move.removeprefix(mine) for move in hand["record"]["moves"] if move.startswith(mine)]


@scenario
async def test_the_socket_drops_around_each_move(scene):
    player, chance, made = scene.player, random.Random(5), []
    await player.practice("big_two")
    while await player.next_turn():
        made.append(await player.legal_move())
        if len(made) <= 3:
            asyncio.get_running_loop().call_later(chance.uniform(0, 0.01), scene.network.cut)
        await player.move(made[-1])

    hand = await player.result()
    assert (own_moves(hand), hand["verified"]) == (made, True)
    sequences = await scene.seen("sequences")
    assert sequences == sorted(sequences)
    assert await scene.seen("connections") > 1


@scenario
async def test_a_move_whose_answer_is_lost_counts_once(scene):
    player, network = scene.player, scene.network
    scene.table = await scene.twin.lobby.create_table("pai_gow")
    await player.watch(scene.table.id)
    await player.next_turn()

    network.lose_replies()
    network.down = True  # or the answer might come on a new connection
    betting = asyncio.create_task(player.move("bet 700"))
    await scene.table.wait_until(lambda table: table.hand and table.hand.commitment)
    assert not betting.done()
    network.cut()
    network.come_up()
    await betting

    await player.next_turn()
    await player.leave_after_hand()
    await player.move(scene.table.game.write_move(await scene.table.hint()))
    hand = await player.result()
    assert [move for move in own_moves(hand) if move.startswith("bet")] == ["bet 700"]
    await scene.assert_paid_once(hand)


@scenario
async def test_a_call_whose_reply_is_lost_takes_effect_once(scene):
    network = scene.network
    await scene.player.balance_cents()  # so that a connection is open for the fault to strike
    await scene.player.put_clock_back()  # and no sign-in takes the fault

    network.lose_replies()
    opening = asyncio.create_task(scene.player.practice("big_two"))
    await eventually(lambda: network.lost_bytes)
    network.cut()

    assert [await opening] == [each.id for each in await listed(scene.twin.lobby.my_tables())]


@scenario
async def test_the_link_stalls_under_a_move_and_a_call(scene):
    player = scene.player
    await player.practice("pai_gow")
    await player.next_turn()

    scene.network.go_silent()
    _, balance_cents = await asyncio.gather(player.move("bet 100"), player.balance_cents())

    assert balance_cents == GRANT_CENTS
    assert await scene.seen("connections") > 1


@scenario
async def test_the_link_stalls_in_a_hand_while_the_player_sends_nothing(scene):
    await scene.sit_with_bots()
    move = await scene.player.legal_move()

    scene.network.go_silent()
    await scene.table.wait_for_turn()
    sequence = (await scene.table.move(move)).sequence

    await eventually(lambda: _has_reached(scene, sequence))


@scenario
async def test_the_gateway_is_killed(scene):
    await _play_across_a_kill(scene, scene.gateway)


@scenario
async def test_the_table_host_is_killed(scene):
    await _play_across_a_kill(scene, "table-big_two")


async def _play_across_a_kill(scene, name):
    hand_id = await scene.sit_with_bots()
    move = await scene.player.legal_move()

    await scene.once_for_all(scene.stack.kill, name)
    moving = asyncio.create_task(scene.player.move(move))
    await scene.once_for_all(scene.stack.start, name)
    await moving

    is_under_way = await scene.player.next_turn()
    hand = await (scene.player.play_hand() if is_under_way else scene.player.result())
    assert (hand["record"]["id"], own_moves(hand)[0], hand["verified"]) == (hand_id, move, True)
    await scene.assert_paid_once(hand)


@scenario
async def test_the_token_expires_unnoticed(scene):
    player = scene.player
    await player.practice("big_two")
    token = await player.token()
    await player.put_clock_back()
    await eventually(lambda: _has_expired(scene.stack, token))

    await player.say("A stream outlives its token.")
    assert await scene.seen("connections") == 1
    scene.network.cut()
    _, balance_cents = await asyncio.gather(player.say("Back."), player.balance_cents())

    assert balance_cents == GRANT_CENTS
    assert await player.token() != token


@scenario
async def test_updates_chat_and_the_balance_are_missed(scene):
    table = await scene.twin.lobby.create_table("big_two", kind="private")
    await scene.player.watch(table.id)
    await table.say("one")
    await eventually(lambda: scene.seen("chat"))

    scene.network.go_down()
    await table.say("two")
    await table.add_bots(1)
    await table.add_bots(1)
    await scene.twin.lobby.create_table("big_two", kind="private")
    held_cents = (await scene.twin.wallet.balance()).held_cents
    await table.refresh()
    scene.network.come_up()

    await eventually(lambda: _has_reached(scene, table.sequence))
    await scene.player.say("three")

    async def is_up_to_date():
        seen = await scene.player.seen()
        assert (seen["chat"], seen["held_cents"]) == (["one", "two", "three"], held_cents)
        return True

    await eventually(is_up_to_date)


@scenario
async def test_the_hand_ends_and_the_table_closes_during_a_break(scene):
    hand_id = await scene.sit_with_bots()

    scene.network.go_down()
    await scene.table.leave()
    await scene.twin.wallet.wait_for_cash_out(scene.table.id)
    scene.network.come_up()

    hand = await scene.player.result()
    assert (hand["record"]["id"], hand["verified"]) == (hand_id, True)
    await scene.assert_paid_once(hand)


@scenario
async def test_the_news_of_a_match_is_lost(scene):
    await scene.player.put_clock_back()
    scene.network.lose_replies()
    finding = asyncio.create_task(scene.player.quick_play("big_two"))
    (table,) = await eventually(lambda: listed(scene.twin.lobby.my_tables()))
    scene.network.cut()

    assert await finding == table.id


@scenario
async def test_the_session_is_revoked(scene):
    await _assert_all_stops(scene, during_a_break=False)


@scenario
async def test_the_session_is_revoked_during_a_break(scene):
    await _assert_all_stops(scene, during_a_break=True)


async def _assert_all_stops(scene, during_a_break):
    player, twin = scene.player, scene.twin
    await player.watch((await twin.lobby.create_table("big_two", kind="private")).id)
    waiting = asyncio.create_task(player.next_turn())

    if during_a_break:
        scene.network.go_down()
    await twin.account.disconnect(await twin.backup.create_recovery_code())
    scene.network.come_up()

    for attempt in (lambda: waiting, lambda: player.say("hi"), player.balance_cents):
        with refused("SESSION_REVOKED"):
            await attempt()


async def _has_reached(scene, sequence):
    return max(await scene.seen("sequences")) >= sequence


def _has_expired(stack, token):
    try:
        read_token(stack.settings.key("token_key"), token, now_ms())
    except Refusal as refusal:
        return refusal.reason == "TOKEN_EXPIRED"
    return False
