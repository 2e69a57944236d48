"""All the tuning of the interpreter and the kernel. Each item is here because it measurably pays.

A process uses this before its other imports, so it imports nothing heavy itself.
"""

import gc
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from cardroom_runtime.process import _huge_pages

SWITCH_INTERVAL_S = 0.0005
THRESHOLDS = (10_000, 1, 2**31 - 1)
# What a process has allocated since it started may double before a full collection, or reach this.
LEAST_GROWTH_BLOCKS = 200_000
BLOCKS_COUNTED_A_STEP = 50_000


def tune_process() -> None:
    """Call it first, since only the objects and threads that are made later are affected."""
    # A move touches objects that have lain cold for seconds, and on small pages misses the TLB.
    _huge_pages.use()
    # A transaction's thread gives up the GIL at every statement, and a busy event loop keeps it
    # for this long. Python's own 5 ms would be most of a commit's time.
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    # A process that is woken then doesn't interrupt the one that is still writing its batch.
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox may forbid it
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@contextmanager
def long_lived_objects() -> Iterator[None]:
    """For imports and loading. No collection walks what they make, either now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def import_without_rich(*modules: str) -> None:
    """Structlog and httpx load Rich if they can, for a console that services don't have."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        try:
            for module in modules:
                import_module(module)
        finally:
            del sys.modules["rich"]


class GarbageCollector:
    """Collects cyclic garbage in short steps, and all of it only when memory has really grown.

    A full collection stops the process while it walks every connection and table. Python starts one
    when enough objects have lived for a while, even if they have all been freed since.

    Make one when the process has started up, and call `step` a few times a second.
    """

    def __init__(
        self, explained_blocks: Callable[[], int], on_pause: Callable[[int, float], None]
    ) -> None:
        """Growth up to `explained_blocks()` is taken for the process's load, not for garbage.

        `on_pause` is given each collection's generation and seconds.
        """
        self._on_pause = on_pause
        self._explained_blocks = explained_blocks
        gc.freeze()  # what exists by now lasts for good, so no collection need walk it
        gc.set_threshold(*THRESHOLDS)
        gc.callbacks.append(self._time)
        self._lasting_blocks = sys.getallocatedblocks()
        self._allowed_blocks = LEAST_GROWTH_BLOCKS
        self._steps = 0
        self._began_s = 0.0
        self._pauses: deque[tuple[int, float]] = deque(maxlen=1_000)

    def step(self) -> None:
        if self._has_outgrown_its_allowance():
            gc.collect()
            self._allowed_blocks = max(2 * self._grown_blocks(), LEAST_GROWTH_BLOCKS)
        else:
            # Python counts allocations less frees, so in a steady state its own turn never comes,
            # and the young objects pile up into one long collection. Those that survive skip the
            # middle generation, where they would be walked a second time.
            gc.collect(1)
        while self._pauses:
            self._on_pause(*self._pauses.popleft())

    def _has_outgrown_its_allowance(self) -> bool:
        """Counting walks the whole heap, so a process that started large counts less often."""
        self._steps += 1
        if self._steps % (1 + self._lasting_blocks // BLOCKS_COUNTED_A_STEP):
            return False
        return self._grown_blocks() > max(self._allowed_blocks, self._explained_blocks())

    def _grown_blocks(self) -> int:
        return sys.getallocatedblocks() - self._lasting_blocks

    def _time(self, phase: str, info: dict[str, int]) -> None:
        """It can interrupt code that holds a metric's lock, so it touches no metric."""
        if phase == "start":
            self._began_s = time.perf_counter()
        else:
            self._pauses.append((info["generation"], time.perf_counter() - self._began_s))
