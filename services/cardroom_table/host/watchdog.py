"""Turns a game's endless loop into an exception, which fails one move rather than the host."""

import signal
import threading
import time

# CPU time, so that a frozen or starved process is not taken for a stuck one. Less than a lease.
LONGEST_STEP_S = 2.0
LOOK_EVERY_S = 0.25


class Watchdog:
    """Guards a `with` block on the main thread, once started."""

    def __init__(self) -> None:
        self._count = 0
        self._running = 0
        self._overdue = -1
        self._is_resting = False
        self._woken = threading.Event()

    def __enter__(self) -> None:
        self._running = self._count = self._count + 1
        if self._is_resting:
            self._is_resting = False
            self._woken.set()

    def __exit__(self, *_: object) -> None:
        self._running = 0

    def start(self) -> None:
        signal.signal(signal.SIGUSR2, self._interrupt)
        guarded = threading.get_ident()
        threading.Thread(target=self._watch, args=(guarded,), name="watchdog", daemon=True).start()

    def _watch(self, guarded: int) -> None:
        seen, since_s = 0, 0.0
        while True:
            count = self._count
            time.sleep(LOOK_EVERY_S)
            self._rest_if_still_at(count)
            if not self._running or self._running != seen:
                seen, since_s = self._running, time.process_time()
            elif time.process_time() - since_s > LONGEST_STEP_S - LOOK_EVERY_S:
                self._overdue, since_s = seen, time.process_time()
                signal.pthread_kill(guarded, signal.SIGUSR2)

    def _rest_if_still_at(self, count: int) -> None:
        """Until the next step begins. The flag comes first, so that no step goes unnoticed."""
        self._woken.clear()
        self._is_resting = True
        if self._count == count and not self._running:
            self._woken.wait()
        self._is_resting = False

    def _interrupt(self, *_: object) -> None:
        if self._running == self._overdue:
            raise TimeoutError(f"one step took {LONGEST_STEP_S} s of CPU")


WATCHDOG = Watchdog()
