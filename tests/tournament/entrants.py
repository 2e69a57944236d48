"""People who enter tournaments and play them, through the Python SDK."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from cardroom_bots import choose
from cardroom_client import Client
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerRequest
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_proto.v1 import tournament_pb2 as pb
from tests.harness import eventually

GRANT_CENTS = 1_000_000
FEE_CENTS = 10_001
SERVICES = ["gateway", "accounts", "ledger", "tournament", "table"]
QUICK = {
    "bot_move_ms": 0,
    "hand_pause_ms": 0,
    "entropy_wait_ms": 100,
    "turn_time_scale": 10,
    "tournament_break_ms": 0,
    "limit_exempt_networks": ["127.0.0.0/8"],
}
# An ante is a third of a stack, so that few hands settle it.
SHORT_KNOCKOUT = {"starting_stack_cents": 300, "stakes_cents": [100, 300], "level_seconds": 2}


@asynccontextmanager
async def connected(stack, count):
    async with AsyncExitStack() as clients:
        yield [await clients.enter_async_context(Client(stack.grpc_address)) for _ in range(count)]


async def fill(people, game, **terms):
    """A private sit-and-go that they have all entered. Returns its id."""
    terms = {"fee_cents": FEE_CENTS, "max_entrants": len(people)} | terms
    made = await people[0].tournaments.create(game, **terms)
    await asyncio.gather(*(person.tournaments.enter(made.id) for person in people))
    return made.id


def quick_move(observation):
    return choose(observation, level="easy")


async def play_out(people, tournament_id, **options):
    await asyncio.gather(
        *(p.tournaments.play(tournament_id, quick_move, **options) for p in people)
    )
    return await reaches(people[0], tournament_id, pb.TOURNAMENT_STATUS_FINISHED)


async def reaches(person, tournament_id, status):
    async def has_it():
        tournament = await person.tournaments.get(tournament_id)
        return tournament.status == status and tournament

    return await eventually(has_it)


async def standings(person, tournament_id, **options):
    return [entry async for entry in person.tournaments.standings(tournament_id, **options)]


async def chair_of(person, tournament_id):
    """The id of the table at which they sit, once they do."""

    async def table_id():
        return (await person.tournaments.entry(tournament_id)).table_id

    return await eventually(table_id)


async def has_chips(person, cents):
    async def has_them():
        assert (await person.wallet.balance()).available_cents == cents
        return True

    await eventually(has_them)


async def check_paid(stack, people, tournament_id):
    """Each has lost the fee and gained their prize, and the books balance."""
    entries = await standings(people[0], tournament_id)
    prizes = {entry.player.player_id: entry.prize_cents for entry in entries}
    assert sum(prizes.values()) == FEE_CENTS * len(entries)
    for person in people:
        await has_chips(person, GRANT_CENTS - FEE_CENTS + prizes[person.player_id])
    ledger = LedgerOperatorServiceStub(stack.operator_channel("ledger"))
    assert not (await ledger.AuditLedger(AuditLedgerRequest())).faults
    return entries
