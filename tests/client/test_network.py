"""Through a proxy that cuts connections, loses replies and goes silent."""

import asyncio
import json
import random

from cardroom_bots import choose
from cardroom_client import Closed
from cardroom_proto.v1.lobby_pb2 import ListGamesRequest
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_MATCHED
from tests.client.steps import GRANT_CENTS, listed, play_last_hand, refused
from tests.harness import eventually


async def test_a_move_whose_answer_is_lost_is_resent_and_counts_once(connect, network, transport):
    client, onlooker = await connect(network.endpoints, transport=transport), await connect()
    table = await client.lobby.create_table("pai_gow")
    watched = await onlooker.watch(table.id)
    await table.wait_for_turn()

    network.lose_replies()
    network.down = True  # or a missed heartbeat might bring the answer on a new connection
    betting = asyncio.create_task(table.move("bet 700"))
    await watched.wait_until(lambda watched: watched.hand and watched.hand.commitment)
    assert not betting.done()
    network.cut()
    network.come_up()

    assert (await betting).sequence <= table.sequence
    result = await play_last_hand(table, choose)
    assert json.loads(result.record_json)["moves"][0] == "0 bet 700"
    balance = await client.wallet.wait_for_cash_out(table.id)
    assert balance.available_cents == GRANT_CENTS + result.seats[0].payout_cents
    assert client.stream.connections >= 2


async def test_a_hand_survives_a_cut_around_every_move(connect, network, transport):
    client = await connect(network.endpoints, transport=transport)
    table = await client.lobby.create_table("big_two", kind="practice", fill_with_bots=True)
    chance, made = random.Random(5), []

    def cut_and_choose(observation):
        if len(made) < 6:
            asyncio.get_running_loop().call_later(chance.uniform(0, 0.01), network.cut)
        made.append(table.game.write_move(move := choose(observation)))
        return move

    result = await play_last_hand(table, cut_and_choose)

    mine = f"{table.seat_in(result)} "
    moves = json.loads(result.record_json)["moves"]
    assert [move.removeprefix(mine) for move in moves if move.startswith(mine)] == made
    assert (table.deals[result.hand_id].verified, table.gaps) == (True, 0)
    assert client.stream.connections > 1


async def test_heartbeats_find_a_silent_connection(connect, network, transport):
    client = await connect(network.endpoints, transport=transport)
    table = await client.lobby.create_table("pai_gow", kind="practice")
    await table.wait_for_turn()

    network.go_silent()
    await table.move("bet 100")

    assert network.lost_bytes > 0
    assert client.stream.connections >= 2
    assert (await asyncio.wait_for(client.wallet.balance(), 8)).available_cents == GRANT_CENTS


async def test_a_call_whose_reply_is_lost_is_retried_with_its_key(connect, network):
    client = await connect(network.endpoints)
    twin = await connect(device_key=client.device_key)
    mix = (await client.looks.mine()).mix
    client._session._renew_at = 0  # so that no sign-in comes between the fault and the call
    await client.access_token()

    network.lose_replies()
    saving = asyncio.create_task(client.looks.create_design("Mine", mix))
    await eventually(lambda: listed(twin.looks.designs()))
    assert not saving.done()
    network.cut()

    assert [await saving] == await listed(twin.looks.designs())


async def test_retries_end_at_the_deadline_and_the_client_recovers(connect, network, transport):
    patient = await connect()  # signing up and opening a table may take longer than the deadline
    opened = await patient.lobby.create_table("pai_gow", kind="practice")
    client = await connect(
        network.endpoints, device_key=patient.device_key, transport=transport, deadline_s=2
    )
    table = await client.watch(opened.id)

    network.go_down()
    with refused("UNAVAILABLE"):
        await client.stubs_once.lobby.ListGames(ListGamesRequest())
    outcomes = await asyncio.gather(client.lobby.games(), table.say("hi"), return_exceptions=True)
    assert [each.reason for each in outcomes] == ["UNAVAILABLE"] * 2
    network.come_up()

    await eventually(lambda: client.stream.connected)
    await table.say("again")
    assert (await anext(table.chat())).text == "again"


async def test_a_stream_can_be_told_when_to_give_up(connect, network):
    client = await connect(network.endpoints, reconnect_for_s=0.2)
    table = await client.lobby.create_table("big_two", kind="practice")
    network.go_down()
    with refused("UNAVAILABLE"):
        await table.wait_for_turn()


async def test_what_happened_during_a_break_is_recovered(connect, network, transport):
    client, friend = await connect(network.endpoints, transport=transport), await connect()
    twin = await connect(device_key=client.device_key)
    closing = await friend.lobby.create_table("big_two")
    chatty = await friend.lobby.create_table("big_two", kind="private")
    await client.lobby.accept_invitation(chatty.invitation_code)
    await chatty.say("one")
    chat = (await client.watch(chatty.id)).chat()
    balances, tables = client.wallet.follow(), client.lobby.follow("big_two")
    assert (await anext(chat)).text == "one"
    assert (await anext(balances)).held_cents == 0
    await _next_change(tables, closing.id)
    ticket = await client.matchmaking.create_ticket("osphe", stake_cents=2_000, decline_bots=True)
    waiting = asyncio.create_task(client.matchmaking.wait(ticket.id))

    network.go_down()
    await chatty.say("two")
    await closing.leave()
    opened = await twin.lobby.create_table("big_two")
    await eventually(lambda: _is_listed(twin, opened.id, closing.id))
    cancelled = await twin.matchmaking.cancel(ticket.id)
    network.come_up()

    assert (await anext(chat)).text == "two"
    assert (await anext(balances)).held_cents == 74_000
    assert (await _next_change(tables, closing.id)).closed
    assert not (await _next_change(tables, opened.id)).closed
    assert (await waiting).status == cancelled.status != TICKET_STATUS_MATCHED
    await chatty.say("three")
    assert (await anext(chat)).text == "three"


async def test_a_result_is_recovered_though_its_table_has_closed(connect, network):
    client = await connect(network.endpoints)
    twin = await connect(device_key=client.device_key)
    table = await client.lobby.create_table("big_two", fill_with_bots=True)
    hand_id = (await table.wait_for_turn()).hand_id

    network.go_down()
    await twin.lobby.leave(table.id)
    await twin.wallet.wait_for_cash_out(table.id)
    network.come_up()

    assert (await table.wait_for_result()).hand_id == hand_id
    assert table.deals[hand_id].verified


async def test_a_hand_goes_on_after_its_host_is_killed(connect, stack):
    client = await connect(transport="ws", deadline_s=120)
    table = await client.lobby.create_table("big_two", fill_with_bots=True)
    decision = await table.wait_for_turn()

    await stack.kill("table-big_two")
    playing = asyncio.create_task(table.move(choose(table.observation())))
    await stack.start("table-big_two")
    await playing

    result = await play_last_hand(table, choose)
    assert (result.hand_id, table.deals[result.hand_id].verified) == (decision.hand_id, True)


async def test_closing_the_client_wakes_all_who_wait(connect, network, transport):
    client = await connect(network.endpoints, transport=transport)
    table = await client.lobby.create_table("big_two", kind="practice")
    network.go_silent()
    waits = [table.wait_for_turn(), table.say("hi"), client.wallet.balance()]
    outcomes = asyncio.gather(*waits, return_exceptions=True)
    await eventually(lambda: network.lost_bytes)

    await client.close()

    assert [type(each) for each in await asyncio.wait_for(outcomes, 5)] == [Closed] * 3


async def _next_change(tables, table_id):
    while (table := await anext(tables)).id != table_id:
        pass
    return table


async def _is_listed(client, present_id, absent_id):
    ids = [table.id async for table in client.lobby.tables("big_two")]
    return present_id in ids and absent_id not in ids
