"""Restarts a process that dies or freezes, and keeps its log file from growing for ever."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardroom_runtime.backoff import Backoff
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.freeze_watch import FROZEN_S, FreezeWatch
from cardroom_supervisor.processes.process import Process

LOOK_EVERY_S = 1.0
SILENT_EVERY_S = 0.25  # between looks at a process that may be frozen
FIRST_DELAY_S = 0.05
LONGEST_DELAY_S = 10.0
# A process that lasted this long was not in a loop of crashes.
STEADY_S = 10.0


@contextmanager
def supervise(
    processes: Iterable[Process], log_file_bytes: int, on_restart: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Keep these processes, which are serving now, running until the block ends."""
    restarters = [_Restarter(process, log_file_bytes, on_restart) for process in processes]
    # A thread for each, so that waiting on a frozen one delays no other's restart.
    threads = [threading.Thread(target=restarter.run, daemon=True) for restarter in restarters]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        for restarter in restarters:
            restarter.stop()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


class _Restarter:
    def __init__(
        self, process: Process, log_file_bytes: int, on_restart: Callable[[], None]
    ) -> None:
        self._process = process
        self._log_file_bytes = log_file_bytes
        self._on_restart = on_restart
        self._done = threading.Event()
        self._woken = threading.Event()

    def stop(self) -> None:
        self._done.set()
        self._woken.set()

    def run(self) -> None:
        backoff = Backoff(FIRST_DELAY_S, LONGEST_DELAY_S)
        watch = FreezeWatch(self._process, has_served=True)
        started_s = time.monotonic()
        while cause := self._wait_for_end(watch):
            _report(f"{self._process.name} {cause}; starting it again.")
            if time.monotonic() - started_s > STEADY_S:
                backoff.reset()
            if self._done.wait(backoff.delay_s()):
                return
            try:
                self._process.start()
                self._on_restart()
            except (StartupError, OSError) as error:  # a full disk must not end supervision
                _report(f"Trouble restarting {self._process.name}: {error}")
            watch = FreezeWatch(self._process, has_served=False)
            started_s = time.monotonic()

    def _wait_for_end(self, watch: FreezeWatch) -> str | None:
        """How the process ended, or None if supervision ended first."""
        process = self._process
        with suppress(RuntimeError):  # without the thread, the next look finds that it has ended
            threading.Thread(target=self._wake_at_exit, daemon=True).start()
        while self._sleep(SILENT_EVERY_S if watch.is_silent else LOOK_EVERY_S):
            if process.exit_status is not None:
                return f"{process.how_it_ended()} (see {process.log_path})"
            if watch.is_frozen():
                process.kill()
                return f"was frozen for {FROZEN_S:.0f} s"
            with suppress(OSError):
                _trim(process.log_path, self._log_file_bytes)
        return None

    def _wake_at_exit(self) -> None:
        self._process.how_it_ended()
        self._woken.set()

    def _sleep(self, longest_s: float) -> bool:
        """False once supervision has ended."""
        if not self._done.is_set():
            self._woken.wait(longest_s)
            self._woken.clear()
        return not self._done.is_set()


def _trim(log_path: Path, most_bytes: int) -> None:
    """The process keeps the file open, so it is copied and emptied rather than renamed."""
    if log_path.stat().st_size > most_bytes:
        with log_path.open("r+b") as log, Path(f"{log_path}.1").open("wb") as older:
            try:
                shutil.copyfileobj(log, older)
            finally:
                log.truncate(0)


def _report(line: str) -> None:
    with suppress(OSError):
        sys.stderr.write(f"{line}\n")
