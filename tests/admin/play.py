"""Players for the operator to look after."""

import asyncio
from contextlib import asynccontextmanager

from cardroom_bots import choose

GRANT_CENTS = 1_000_000
QUICK = {
    "bot_move_ms": 0,
    "hand_pause_ms": 0,
    "turn_time_scale": 10,
    "ticket_bot_wait_ms": 100,
    "limit_exempt_networks": ["127.0.0.0/8"],
}


async def mid_hand(client, game="big_two"):
    """A table with bots, at which it is the client's turn."""
    table = await client.lobby.create_table(game, fill_with_bots=True)
    await table.wait_for_turn()
    return table


async def finish_and_leave(client, table):
    await table.leave(after_hand=True)
    result = await table.play_hand(choose)
    await client.wallet.wait_for_cash_out(table.id)
    return result


@asynccontextmanager
async def playing(clients):
    """Each plays hand after hand against bots. Gives the results so far."""
    results = []

    async def play(table):
        while True:
            results.append(await table.play_hand(choose))

    tasks = [asyncio.create_task(play(await mid_hand(client))) for client in clients]
    try:
        yield results
        assert not [task.exception() for task in tasks if task.done()]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
