"""Sends committed ledger operations, in order and in batches, until the ledger has answered."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Protocol

import structlog

from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Outcome
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import BatchWindow
from cardroom_table.domain.effects import AskLedger, Urgency
from cardroom_table.domain.inputs import Input, LedgerAnswered

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceAsyncStub

BATCH_OPERATIONS = 500
# Hands in play always get their settlement queued. Past this, nobody new is seated.
BACKLOG_BOUND = 50_000
# A call costs the two services far more than an operation in it, and a result shows for seconds.
WINDOW_S, HURRIED_WINDOW_S = 0.4, 0.02
CHAIRS_WINDOW_S = 0.2  # a player minds a wait for a chair less than one for a bet
TABLES_A_SLICE = 15

log = structlog.get_logger()


class Source(Protocol):
    """A table, as the outbox sees it. One that isn't held asks again when it is next loaded."""

    @property
    def held(self) -> bool: ...
    def notify(self, input: Input) -> None: ...


class _Entry(NamedTuple):
    source: Source
    ask: AskLedger
    added_s: float


class Outbox:
    def __init__(self, ledger: "LedgerServiceAsyncStub", load: Callable[[], float]) -> None:
        self._ledger = ledger
        self._load = load
        self._queue: deque[_Entry] = deque()
        self._last_due_s = -math.inf
        self._chairs_timer: asyncio.TimerHandle | None = None
        self._window = BatchWindow(
            WINDOW_S, shortest_s=HURRIED_WINDOW_S, size=BATCH_OPERATIONS, load=load
        )

    def size(self) -> int:
        return len(self._queue)

    def lag_s(self) -> float:
        with suppress(IndexError):
            return time.monotonic() - self._queue[0].added_s
        return 0.0

    def add(self, source: Source, ask: AskLedger) -> None:
        self._queue.append(_Entry(source, ask, time.monotonic()))
        self._window.add()
        if ask.urgency is Urgency.PLAY:
            self._window.hurry()
        elif ask.urgency is Urgency.CHAIR and self._chairs_timer is None:
            loop = asyncio.get_running_loop()
            wait_s = self._last_due_s + CHAIRS_WINDOW_S * min(self._load(), 1) - loop.time()
            self._chairs_timer = loop.call_later(max(wait_s, 0), self._window.hurry)

    def check_has_room(self) -> None:
        if len(self._queue) >= BACKLOG_BOUND:
            raise Refusal(Reason.OVERLOADED, "The ledger is behind.", retry_after_ms=2_000)

    async def run(self) -> None:
        backoff = Backoff()
        while True:
            await self._window.due()
            if self._chairs_timer is not None:
                self._chairs_timer.cancel()
            self._chairs_timer, self._last_due_s = None, asyncio.get_running_loop().time()
            left = len(self._queue)
            while left > 0 and self._queue:
                try:
                    left -= await self._send_batch()
                except Refusal as refusal:
                    report = log.debug if refusal.retryable else log.error
                    report("ledger_call_failed", reason=refusal.reason)
                    self._queue = deque(entry for entry in self._queue if entry.source.held)
                    await asyncio.sleep(backoff.delay_s())
                else:
                    backoff.reset()

    async def _send_batch(self) -> int:
        """Returns how many entries it has taken off the queue."""
        taken = list(islice(self._queue, BATCH_OPERATIONS))
        batch = [entry for entry in taken if entry.source.held]
        request = ApplyRequest(operations=[entry.ask.operation for entry in batch])
        outcomes = (await self._ledger.Apply(request)).outcomes if batch else []
        for _ in taken:
            self._queue.popleft()
        answers: dict[Source, list[tuple[int, Outcome]]] = {}  # so that each takes one step
        for entry, outcome in zip(batch, outcomes, strict=True):
            answers.setdefault(entry.source, []).append((entry.ask.number, outcome))
        for count, (source, own) in enumerate(answers.items(), 1):
            source.notify(LedgerAnswered(own))
            if count % TABLES_A_SLICE == 0:
                await asyncio.sleep(0)
        return len(taken)
