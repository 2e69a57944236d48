"""What several tests do."""

from contextlib import contextmanager

import pytest

from cardroom_client import Refusal

GRANT_CENTS = 1_000_000


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.reason == reason, caught.value


async def play_last_hand(table, choose):
    await table.wait_until(lambda table: table.seat is not None)
    await table.leave(after_hand=True)
    return await table.play_hand(choose)


async def listed(items):
    return [item async for item in items]
