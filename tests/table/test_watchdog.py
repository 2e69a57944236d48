import signal
import time

import pytest

from cardroom_table.host import watchdog
from tests.harness import eventually


def spin(seconds):
    until_s = time.process_time() + seconds
    while time.process_time() < until_s:
        pass


async def test_an_endless_step_is_ended_even_after_a_rest(monkeypatch):
    monkeypatch.setattr(watchdog, "LOOK_EVERY_S", 0.01)
    monkeypatch.setattr(watchdog, "LONGEST_STEP_S", 0.05)
    guard, usual = watchdog.Watchdog(), signal.getsignal(signal.SIGUSR2)
    guard.start()
    try:
        for _ in range(2):
            await eventually(lambda: guard._is_resting)
            with pytest.raises(TimeoutError, match="of CPU"), guard:
                spin(20)
    finally:
        signal.signal(signal.SIGUSR2, usual)
