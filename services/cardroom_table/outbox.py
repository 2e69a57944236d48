"""Sends committed ledger operations, in order and in batches, until the ledger has answered."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import grpc
import structlog
from prometheus_client import Gauge

from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Operation, Outcome
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_table.shard import Shard

BATCH_OPERATIONS = 500
# Hands in play always get their settlement queued. Past this, nobody new is seated.
BACKLOG_BOUND = 50_000

BACKLOG = Gauge("cardroom_table_outbox_operations", "Operations that await the ledger.")

log = structlog.get_logger()


class _Entry(NamedTuple):
    shard: Shard
    table_id: str
    number: int
    operation: Operation


class Outbox:
    def __init__(
        self, ledger: grpc.aio.Channel, answered: Callable[[Shard, str, int, Outcome], None]
    ) -> None:
        self._ledger = LedgerServiceStub(ledger)
        self._answered = answered
        self._queue: deque[_Entry] = deque()
        self._has_work = asyncio.Event()
        BACKLOG.set_function(lambda: len(self._queue))

    def add(self, shard: Shard, table_id: str, number: int, operation: Operation) -> None:
        self._queue.append(_Entry(shard, table_id, number, operation))
        self._has_work.set()

    def check_has_room(self) -> None:
        if len(self._queue) >= BACKLOG_BOUND:
            raise Refusal("OVERLOADED", "The ledger is behind.", retry_after_ms=2_000)

    async def run(self) -> None:
        backoff = Backoff()
        while True:
            await self._has_work.wait()
            try:
                await self._send_batch()
                backoff.reset()
            except Refusal as refusal:
                report = log.debug if refusal.retryable else log.error
                report("ledger_call_failed", reason=refusal.reason)
                self._queue = deque(entry for entry in self._queue if entry.shard.held)
                await asyncio.sleep(backoff.delay_s())
            if not self._queue:
                self._has_work.clear()

    async def _send_batch(self) -> None:
        taken = list(islice(self._queue, BATCH_OPERATIONS))
        batch = [entry for entry in taken if entry.shard.held]  # a shard's next owner resends
        request = ApplyRequest(operations=[entry.operation for entry in batch])
        outcomes = (await self._ledger.Apply(request)).outcomes if batch else []
        for _ in taken:
            self._queue.popleft()
        for entry, outcome in zip(batch, outcomes, strict=True):
            self._answered(entry.shard, entry.table_id, entry.number, outcome)
