"""Guests of a running stack, who come through the gateway and leave nothing behind."""

import asyncio
from contextlib import suppress

import pytest

from cardroom_client import Client, Endpoints, Refusal
from cardroom_proto.v1.lobby_pb2 import ListTablesRequest
from cardroom_proto.v1.lobby_pb2_grpc import LobbyServiceStub
from tests.harness import eventually
from tests.ledger.operations import Ledger, as_player

GRANT_CENTS = 1_000_000
BIG_TWO_SEAT_CENTS = 74_000
MAX_TABLES = 10

# A table's clocks still wait for people, so a hand moves only when a test plays or leaves.
QUICK_TABLES = {"bot_move_ms": 0, "entropy_wait_ms": 0, "hand_pause_ms": 200}


class Room:
    def __init__(self, stack):
        self.stack = stack
        self.ledger = Ledger(stack)
        self._clients = []

    async def guest(self, cents=GRANT_CENTS, *, gateway="gateway", **options):
        endpoints = Endpoints(
            grpc=self.stack.address(gateway),
            http=self.stack.http_url_of(gateway).removeprefix("http://"),
        )
        client = await Client(endpoints, **options).connect()
        self._clients.append(client)
        if "device_key" not in options:
            await eventually(lambda: self._has_grant(client))
        if cents != GRANT_CENTS:
            await self.ledger.adjust(client.player_id, cents - GRANT_CENTS)
        return client

    async def guests(self, count, cents=GRANT_CENTS):
        return await asyncio.gather(*(self.guest(cents) for _ in range(count)))

    async def other_device(self, client, **options):
        return await self.guest(device_key=client.device_key, **options)

    async def hang_up(self, client):
        self._clients.remove(client)
        await client.close()

    async def held_at(self, client):
        """The table of each of the player's holds."""
        return [hold.table_id async for hold in client.wallet.holds()]

    async def clear(self):
        """Everyone goes home, and then the books must balance with nothing held or listed."""
        try:
            await asyncio.gather(*map(self._go_home, self._clients))
            await eventually(self._nothing_is_held)
            await eventually(self._nothing_is_listed)
        finally:
            await asyncio.gather(*(client.close() for client in self._clients))
            self._clients.clear()

    async def _go_home(self, client):
        if "matchmaking" in self.stack.names:
            for ticket in await client.matchmaking.tickets():
                await client.matchmaking.cancel(ticket.id)
        table_ids = {table.id async for table in client.lobby.my_tables()}
        for table_id in table_ids.union(await self.held_at(client)):
            with suppress(Refusal):
                await client.lobby.leave(table_id)

    async def _has_grant(self, client):
        return (await self.ledger.balance(client.player_id)).available_cents

    async def _nothing_is_held(self):
        audit = await self.ledger.audit()
        assert (audit.balanced, audit.open_hold_count) == (True, 0)
        return True

    async def _nothing_is_listed(self):
        """The lobby hears of a table's closing a moment after the ledger may have."""
        lobby = LobbyServiceStub(self.stack.channel("lobby"))
        assert not (await lobby.ListTables(ListTablesRequest(), **as_player("onlooker"))).tables
        return True


def people(table):
    profiles = (each for chair in table.chairs for each in (chair.player, chair.next_player))
    return sorted(each.player_id for each in profiles if each.player_id and not each.bot)


def bot_count(table):
    return sum(chair.player.bot for chair in table.chairs)


def ids_of(*clients):
    return sorted(client.player_id for client in clients)


async def refusal_of(call):
    with pytest.raises(Refusal) as raised:
        await call
    return raised.value


async def reason_of(call):
    """Why a call was refused, or "" if it wasn't."""
    try:
        await call
    except Refusal as refusal:
        return refusal.reason
    return ""
