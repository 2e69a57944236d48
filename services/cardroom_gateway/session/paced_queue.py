"""Work that a crowd can cause all at once, spread out so that moves are served in between."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Generic, TypeVar

from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff

Key = TypeVar("Key", bound=Hashable)

BUSY_SLOWDOWN = 10


class PacedQueue(Generic[Key]):
    """Hands keys to `work` in batches, and again later if that raises `Refusal`. Spawn `run`.

    A key waits once, however often it is added. One that follows a lull doesn't wait. The pauses
    between batches are longer while `is_busy` says so.
    """

    def __init__(
        self,
        work: Callable[[list[Key]], Awaitable[None]],
        *,
        batch_bound: int,
        pause_s: float,
        is_busy: Callable[[], bool] = lambda: False,
    ) -> None:
        self._is_busy = is_busy
        self._work = work
        self._batch_bound = batch_bound
        self._pause_s = pause_s
        self._keys: OrderedDict[Key, None] = OrderedDict()
        self._has_keys = asyncio.Event()

    def add(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._keys[key] = None
        if self._keys:
            self._has_keys.set()

    def add_first(self, key: Key) -> None:
        self.add([key])
        self._keys.move_to_end(key, last=False)

    async def run(self) -> None:
        backoff = Backoff()
        while True:
            await self._has_keys.wait()
            size = min(len(self._keys), self._batch_bound)
            batch = [self._keys.popitem(last=False)[0] for _ in range(size)]
            if not self._keys:
                self._has_keys.clear()
            try:
                await self._work(batch)
            except Refusal:
                self.add(batch)
                await asyncio.sleep(backoff.delay_s())
            else:
                backoff.reset()
                await asyncio.sleep(self._pause_s * (BUSY_SLOWDOWN if self._is_busy() else 1))
