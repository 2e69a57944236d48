"""An early word to a player who plainly can't afford a queue. The table has the last one."""

import grpc

from cardroom_games import registry
from cardroom_games.words import chips
from cardroom_matchmaking.queues import table_config
from cardroom_matchmaking.ratings import PATIENCE_S
from cardroom_matchmaking.tickets import Wish
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.wallet_pb2 import GetBalanceRequest
from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceStub
from cardroom_runtime.callers import Caller


async def lack_of_chips(ledger: grpc.aio.Channel, wish: Wish, caller: Caller) -> Refusal | None:
    """Held chips count, as they may be on their way back from a table that the player has left."""
    try:
        response = await WalletServiceStub(ledger).GetBalance(
            GetBalanceRequest(), metadata=caller.headers(), timeout=PATIENCE_S
        )
    except Refusal:
        return None
    balance, options = response.balance, table_config(wish.queue).options
    least_cents = registry.get(wish.game).needed_cents(wish.stake_cents, options)
    needed_cents = wish.stack_cents or least_cents
    awaits_grant = balance.version == 0
    if awaits_grant or balance.available_cents + balance.held_cents >= needed_cents:
        return None
    shortfall_cents = needed_cents - balance.available_cents
    return Refusal(
        "INSUFFICIENT_CHIPS",
        f"A seat needs {chips(needed_cents)}: {chips(shortfall_cents)} more than is available.",
        needed_cents=needed_cents,
        shortfall_cents=shortfall_cents,
    )
