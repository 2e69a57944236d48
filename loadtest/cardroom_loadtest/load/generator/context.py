"""What all the players and tables of one generator process share."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Coroutine
from itertools import count
from random import Random
from typing import Any

from cardroom_loadtest.load.plan import Share
from cardroom_loadtest.load.tally import Tally
from cardroom_proto.refusals import Refusal

# Enough for full batches on the servers, and few enough that no turn runs out in the queue.
_HURRIED_MOVES_AT_ONCE = 128


class Context:
    def __init__(self, share: Share) -> None:
        self.share = share
        self.plan = share.plan
        self.loop = asyncio.get_running_loop()
        self.rng = Random(f"{share.plan.seed}/{share.number}")
        self.tally = Tally()
        self.connected: set[object] = set()  # players, those in a planned reconnect too
        self.wants_presence = False  # and news, on connections that are made from now on
        self.command_ids = map(str, count())
        self.window_end_s = math.inf  # moves that are due later are not measured
        self._tasks: set[asyncio.Task[None]] = set()
        self._hurried: deque[Callable[[], bool]] = deque()
        self._hurried_count = 0
        self._wordings: dict[tuple[str, str], str] = {}

    def error(self, kind: str) -> None:
        self.tally.errors[kind] += 1

    def refused(self, what: str, refusal: Refusal) -> None:
        """Messages may hold ids and amounts, so the first stands for all with its reason."""
        self.error(self._wordings.setdefault((what, refusal.reason), f"{what}: {refusal}"))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self.loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            self.loop.call_exception_handler({"message": "a task failed", "exception": error})

    def hurry(self, send: Callable[[], bool]) -> None:
        """Have a move sent as soon as few enough are under way. `send` says if it sent one."""
        self._hurried.append(send)
        self._send_hurried()

    def hurried_move_ended(self) -> None:
        self._hurried_count -= 1
        self._send_hurried()

    def _send_hurried(self) -> None:
        while self._hurried and self._hurried_count < _HURRIED_MOVES_AT_ONCE:
            self._hurried_count += self._hurried.popleft()()
