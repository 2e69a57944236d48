"""SDK clients at real tables."""

import asyncio
import json
from contextlib import AsyncExitStack
from itertools import cycle

import cardroom_bots
from cardroom_client import Client, Endpoints
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerRequest
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceStub
from cardroom_proto.v1.play_pb2 import Command

SERVICES = ["gateway", "accounts", "ledger", "lobby", "table"]
BRISK = {"bot_move_ms": 0, "hand_pause_ms": 0}
GRANT_CENTS = 1_000_000
WAIT_S = 60


class Players(AsyncExitStack):
    """Makes clients, on each transport in turn, and closes them all at the end."""

    def __init__(self, stack):
        super().__init__()
        self._stack = stack
        self._transports = cycle(["ws", "grpc"])

    async def new(self, gateway="gateway", **options):
        http = self._stack.http_url_of(gateway).removeprefix("http://")
        options = {"transport": next(self._transports), "deadline_s": WAIT_S, **options}
        client = Client(Endpoints(self._stack.address(gateway), http), **options)
        return await self.enter_async_context(client)

    async def at_table(self, game, people, **settings):
        """Clients and their handles, by chair. Any chairs beyond them go to bots."""
        clients = [await self.new() for _ in range(people)]
        first = await clients[0].lobby.create_table(game, **settings)
        for client in clients[1:] if first.invitation_code else ():
            await client.lobby.accept_invitation(first.invitation_code)
        return clients, [first, *[await c.lobby.join(first.id) for c in clients[1:]]]


async def until(table, condition):
    return await table.wait_until(condition, timeout_s=WAIT_S)


async def on_turn(tables):
    """The handle of whoever is to move, once every handle has caught up."""
    waits = [asyncio.ensure_future(table.wait_for_turn(timeout_s=WAIT_S)) for table in tables]
    done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()
    done.pop().result()
    await caught_up(tables)
    return next(table for table in tables if table.decision)


async def caught_up(tables):
    latest = max(table.sequence for table in tables)
    for table in tables:
        await until(table, lambda table: table.sequence >= latest)


async def make_moves(tables, count):
    for _ in range(count):
        table = await on_turn(tables)
        await table.move(cardroom_bots.choose(table.observation()))
    await caught_up(tables)


async def play_out(tables):
    results = await asyncio.gather(
        *(table.play_hand(cardroom_bots.choose, timeout_s=WAIT_S) for table in tables)
    )
    return results[0]


async def play_last_hand(clients, tables):
    """Finish the hand under way, leave, and return its result with what each client then has."""
    for table in tables:
        await table.leave(after_hand=True)
    result = await play_out(tables)
    balances = [await c.wallet.wait_for_cash_out(tables[0].id, timeout_s=WAIT_S) for c in clients]
    return result, [balance.available_cents for balance in balances]


def position(tables):
    return [(t.hand.id, t.hand.view, t.you, list(t.events)) for t in tables]


def paid(result):
    return [GRANT_CENTS + seat.payout_cents for seat in result.seats if not seat.player.bot]


def act(table, move=None, command_id=""):
    """The command for the present decision: this text, or what a bot would do."""
    move = table.game.read_move(move) if move else cardroom_bots.choose(table.observation())
    action = Command.Act(decision=table.decision, move=move)
    return Command(id=command_id, table_id=table.id, act=action)


def record_of(result):
    return json.loads(result.record_json)


def operator(stack, host="table-big_two"):
    return TableOperatorServiceStub(stack.operator_channel(host))


async def audit(stack):
    ledger = LedgerOperatorServiceStub(stack.operator_channel("ledger"))
    return await ledger.AuditLedger(AuditLedgerRequest(), wait_for_ready=True)
