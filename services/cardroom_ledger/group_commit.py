"""All the calls that arrived during one commit share the next."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from prometheus_client import Gauge, Histogram

from cardroom_ledger.orders import Order
from cardroom_proto.internal.v1.ledger_pb2 import Outcome
from cardroom_proto.refusals import Refusal

# A batch holds the ledger's lock, and its events go out in one NATS message.
BATCH_ORDERS = 1_000
WAITING_ORDERS_BOUND = 20_000

WAITING = Gauge("cardroom_ledger_waiting_operations", "Operations that wait for a commit.")
BATCH_SIZE = Histogram(
    "cardroom_ledger_batch_operations", "Operations in a commit.", buckets=(1, 3, 10, 30, 100, 300)
)
COMMIT_SECONDS = Histogram("cardroom_ledger_commit_seconds", "Time to decide and sync a batch.")


@dataclass(frozen=True, slots=True)
class _Call:
    orders: Sequence[Order]
    answer: asyncio.Future[list[Outcome]]


class GroupCommit:
    def __init__(self, commit: Callable[[Sequence[Order]], Awaitable[list[Outcome]]]) -> None:
        self._commit = commit
        self._calls: deque[_Call] = deque()
        self._waiting_orders = 0
        self._arrived = asyncio.Event()
        WAITING.set_function(lambda: self._waiting_orders)

    async def submit(self, orders: Sequence[Order]) -> list[Outcome]:
        """Carry out the orders, in order, and return once they are on disk."""
        outcomes: list[Outcome] = []
        # One part at a time, so that no order takes effect after an earlier one was lost.
        for start in range(0, len(orders), BATCH_ORDERS):
            outcomes += await self._enqueue(orders[start : start + BATCH_ORDERS])
        return outcomes

    def _enqueue(self, orders: Sequence[Order]) -> asyncio.Future[list[Outcome]]:
        if self._waiting_orders + len(orders) > WAITING_ORDERS_BOUND:
            raise Refusal("OVERLOADED", "The ledger has too much waiting for it.")
        call = _Call(orders, asyncio.get_running_loop().create_future())
        self._calls.append(call)
        self._waiting_orders += len(orders)
        self._arrived.set()
        return call.answer

    async def run(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while self._calls:
                await self._answer(self._next_batch())

    def _next_batch(self) -> list[_Call]:
        calls: list[_Call] = []
        size = 0
        while self._calls and size + len(self._calls[0].orders) <= BATCH_ORDERS:
            calls.append(self._calls.popleft())
            size += len(calls[-1].orders)
        self._waiting_orders -= size
        return calls

    async def _answer(self, calls: list[_Call]) -> None:
        orders = [order for call in calls for order in call.orders]
        BATCH_SIZE.observe(len(orders))
        try:
            with COMMIT_SECONDS.time():
                outcomes = iter(await self._commit(orders))
        except Exception as error:
            if len(calls) > 1 and not isinstance(error, Refusal):
                # A fault that one call provokes must not fail the others, retry after retry.
                for call in calls:
                    await self._answer([call])
                return
            for call in calls:
                if not call.answer.cancelled():
                    call.answer.set_exception(error)
        else:
            for call in calls:
                own = [next(outcomes) for _ in call.orders]
                if not call.answer.cancelled():
                    call.answer.set_result(own)
