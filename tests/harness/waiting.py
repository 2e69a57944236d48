"""Waits on a condition, never for a fixed time."""

import asyncio
import inspect
import time

from cardroom_proto.refusals import Refusal


async def eventually(condition, timeout_s=30):
    """Call `condition`, plain or async, until it returns something true, and return that.

    A failed `assert` or a retryable `Refusal` means "not yet"; the last one is shown on timeout.
    """
    deadline_s = time.monotonic() + timeout_s
    while True:
        cause = None
        try:
            outcome = condition()
            if inspect.isawaitable(outcome):
                outcome = await outcome
            if outcome:
                return outcome
        except (AssertionError, Refusal) as error:
            if isinstance(error, Refusal) and not error.retryable:
                raise
            outcome = cause = error
        if time.monotonic() > deadline_s:
            raise AssertionError(f"Still {outcome!r} after {timeout_s} s") from cause
        await asyncio.sleep(0.05)
