"""Ends tasks that one cancel may not end: gRPC, and Python 3.11's timeouts, can swallow it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

GRACE_S = 3.0
AGAIN_S = 0.2


async def stoppable(work: Coroutine[Any, Any, T]) -> T:
    """As a loop's main task. Once cancelled, it sees to it that every other task ends."""
    working = asyncio.create_task(work)
    try:
        return await asyncio.shield(working)
    except asyncio.CancelledError:
        working.cancel()
        await asyncio.wait([working], timeout=GRACE_S)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=AGAIN_S)
        raise
