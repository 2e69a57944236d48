"""Friends through the gateway, with the Python SDK."""

import asyncio

from cardroom_bots import choose
from cardroom_client import board
from cardroom_proto.operator.v1.accounts_pb2 import BanPlayerRequest
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from tests.harness import eventually


async def until(lists, condition):
    async with asyncio.timeout(30):
        while not condition(await anext(lists)):
            pass


async def test_friends_hear_of_each_change_and_are_ranked_among_themselves(connect, stack):
    ann, bob, stranger = players = await asyncio.gather(*(connect() for _ in range(3)))
    lists = bob.friends.follow()
    await until(lists, lambda found: not found.received_requests)
    code = await bob.friends.replace_code()
    assert await ann.friends.look_up(code) == bob.profile
    await ann.friends.request_by_code(code)
    await until(lists, lambda found: found.received_requests)
    await bob.friends.accept(ann.player_id)
    await until(lists, lambda found: found.friends)

    first = await ann.lobby.create_table("big_two", bot_count=1)
    tables = [first, *[await other.lobby.join(first.id) for other in (bob, stranger)]]
    for table in tables:
        await table.wait_until(lambda state: state.hand)
        await table.leave(after_hand=True)
    await asyncio.gather(*(table.play_hand(choose) for table in tables))

    async def ranked_ids():
        return {each.player.player_id for each in await bob.friends.board(board("chips"))}

    await eventually(ranked_ids)
    assert await ranked_ids() == {ann.player_id, bob.player_id}
    [mine], [theirs] = [(await player.friends.records()).records for player in players[:2]]
    assert (mine.player_id, mine.hand_count) == (bob.player_id, 1)
    assert mine.net_cents == -theirs.net_cents

    operator = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
    await operator.BanPlayer(BanPlayerRequest(player_id=ann.player_id, reason="Cheat"))
    await until(lists, lambda found: not found.friends)
    assert await ranked_ids() == {bob.player_id}
    assert not (await bob.friends.records()).records
    await lists.aclose()
