"""Tickets in few words."""

import asyncio

from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_MATCHED
from tests.harness import eventually
from tests.lobby.room import ids_of, people

BOT_WAIT_MS = 1_000

# No bots sit at this stake, so however slow the machine, only four people make a table.
PEOPLE_ONLY_CENTS = 5_000


async def queue(clients, stake_cents=PEOPLE_ONLY_CENTS, **options):
    return await asyncio.gather(
        *(
            c.matchmaking.create_ticket("big_two", stake_cents=stake_cents, **options)
            for c in clients
        )
    )


async def outcomes(clients, tickets):
    pairs = zip(clients, tickets, strict=True)
    return await asyncio.gather(*(c.matchmaking.wait(t.id, timeout_s=30) for c, t in pairs))


async def seated_once_together(room, clients, tickets):
    """The table, once the tickets have ended and agree with it and with the ledger."""
    finals = await outcomes(clients, tickets)
    assert [final.status for final in finals] == [TICKET_STATUS_MATCHED] * len(clients)
    assert [final.created_at_ms for final in finals] == [each.created_at_ms for each in tickets]
    [table_id] = {final.table_id for final in finals}
    table = await clients[0].lobby.table(table_id)
    assert people(table) == ids_of(*clients)
    for client in clients:
        await eventually(lambda client=client: holds_only_at(room, client, table_id))
    return table


async def holds_only_at(room, client, *table_ids):
    """The hold of a seating that came to nothing goes back a moment later, so wait for this."""
    assert await room.held_at(client) == list(table_ids)
    return True
