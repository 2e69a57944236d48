"""Calls of one kind that arrive together share one transaction, or one call to the ledger."""

import asyncio
import contextvars
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cardroom_accounts.metrics import BATCH_CALLS, WAITING_CALLS
from cardroom_proto.refusals import Refusal

Question = TypeVar("Question")
Answer = TypeVar("Answer")

LARGEST_BATCH = 500
WAITING_BOUND = 5_000


@dataclass(frozen=True, slots=True)
class _Call(Generic[Question, Answer]):
    question: Question
    answer: asyncio.Future[Answer]
    context: contextvars.Context


class Batches(Generic[Question, Answer]):
    """`serve` gives an answer or a refusal for each question, in order, or raises for them all.

    A lone call is served at once. While calls come in crowds, batches start `gather_s` apart.
    """

    def __init__(
        self,
        kind: str,
        serve: Callable[[list[Question]], Awaitable[Sequence[Answer | Refusal]]],
        *,
        gather_s: float = 0,
    ) -> None:
        self._serve = serve
        self._gather_s = gather_s
        self._waiting: deque[_Call[Question, Answer]] = deque()
        self._arrived = asyncio.Event()
        self._sizes = BATCH_CALLS.labels(kind)
        WAITING_CALLS.labels(kind).set_function(lambda: len(self._waiting))

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        if len(self._waiting) >= WAITING_BOUND:
            raise Refusal("OVERLOADED", "Too many calls are waiting.", retry_after_ms=1_000)
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Call(question, answer, contextvars.copy_context()))
        self._arrived.set()
        return answer

    async def run(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while calls := self._take():
                next_at_s = time.monotonic() + self._gather_s
                self._sizes.observe(len(calls))
                # In the first caller's context, so that its request id travels on.
                await asyncio.create_task(self._answer(calls), context=calls[0].context)
                if len(calls) < LARGEST_BATCH and len(calls) + len(self._waiting) > 1:
                    await asyncio.sleep(max(next_at_s - time.monotonic(), 0))

    def _take(self) -> list[_Call[Question, Answer]]:
        """Those whose callers have hung up are dropped, so that a backlog of retries clears."""
        calls: list[_Call[Question, Answer]] = []
        while self._waiting and len(calls) < LARGEST_BATCH:
            if not (call := self._waiting.popleft()).answer.cancelled():
                calls.append(call)
        return calls

    async def _answer(self, calls: list[_Call[Question, Answer]]) -> None:
        answers: Sequence[Answer | Exception]
        try:
            answers = await self._serve([call.question for call in calls])
        except Exception as error:
            if len(calls) > 1 and not isinstance(error, Refusal):
                # A fault that one call provokes must not fail the others, retry after retry.
                for call in calls:
                    await self._answer([call])
                return
            answers = [error] * len(calls)
        for call, answer in zip(calls, answers, strict=True):
            if call.answer.cancelled():
                continue
            if isinstance(answer, Exception):
                call.answer.set_exception(answer)
            else:
                call.answer.set_result(answer)
