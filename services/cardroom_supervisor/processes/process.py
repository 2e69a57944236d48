"""One program that can be started, signalled and started again."""

import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import psutil

from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.forking import AnyForker, Fork
from cardroom_supervisor.processes.namespaces import entered
from cardroom_supervisor.processes.process_group import ProcessGroup

START_TIMEOUT_S = 300.0
STOP_TIMEOUT_S = 20.0

_POLL_S = 0.05


@dataclass(eq=False)
class Process:
    name: str
    service: str  # what it is a replica of
    command: Sequence[str]
    environment: Mapping[str, str] = field(repr=False)
    group: ProcessGroup
    log_path: Path
    answers: Callable[[], bool]  # asks it, briefly, whether it is serving
    address: str
    metrics_address: str | None = None
    lives: Callable[[], bool] | None = None  # asks whether it runs at all, where that differs
    stop_signal: signal.Signals = signal.SIGTERM
    popen_options: Mapping[str, Any] = field(default_factory=dict)
    forker: AnyForker | None = None
    namespace: str | None = None  # its network's, if not ours
    _child: subprocess.Popen[bytes] | Fork = field(init=False, repr=False)
    _log_start: int = field(init=False, default=0)

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def exit_status(self) -> int | None:
        """None while it runs. Negative for the signal that ended it."""
        return self._child.poll()

    def family(self) -> list[psutil.Process]:
        """It and its descendants, such as PostgreSQL's backends. Empty once it has ended."""
        if self.exit_status is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(self.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def start(self) -> None:
        # It writes to the file itself, so that nothing we do can hold it up.
        with self.log_path.open("ab") as log:
            self._log_start = log.tell()
            try:
                with entered(self.namespace):
                    self._child = self._launch(log)
            except OSError as error:
                raise StartupError(f"{self.command[0]} can't be run: {error.strerror}.") from None

    def _launch(self, log: IO[bytes]) -> subprocess.Popen[bytes] | Fork:
        if self.forker is not None and self.forker.can_run(self.command, self.environment):
            return self.forker.start(
                self.command, self.environment, self.group.id, log, self.namespace
            )
        return subprocess.Popen(
            self.command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            process_group=self.group.id,
            **self.popen_options,
        )

    def send_signal(self, signum: signal.Signals) -> None:
        self._child.send_signal(signum)

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def wait_or_kill(self, timeout_s: float) -> None:
        try:
            self._child.wait(timeout_s)
        except subprocess.TimeoutExpired:
            self.kill()

    def how_it_ended(self) -> str:
        status = self._child.wait()
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"

    def last_plain_line(self) -> str:
        """The last line since it was started that is not a JSON log line."""
        with self.log_path.open("rb") as log:
            log.seek(self._log_start)
            lines = log.read().decode(errors="replace").splitlines()
        return next((line for line in reversed(lines) if line.strip() and line[0] != "{"), "")


def wait_until_serving(
    processes: Iterable[Process], is_serving: Callable[[Process], bool] = lambda p: p.answers()
) -> None:
    """Raises `StartupError`, in the process's own words, if one ends instead."""
    waiting = list(processes)
    started = tuple(waiting)
    deadline_s = time.monotonic() + START_TIMEOUT_S
    while waiting := [process for process in waiting if not is_serving(process)]:
        for process in started:
            if process.exit_status is not None:
                cause = process.last_plain_line() or f"it {process.how_it_ended()}."
                raise StartupError(f"{process.name} could not start: {cause}")
        if time.monotonic() > deadline_s:
            late = waiting[0]
            raise StartupError(
                f"{late.name} was not serving after {START_TIMEOUT_S:.0f} s; see {late.log_path}."
            )
        time.sleep(_POLL_S)


def stop_all(processes: Iterable[Process]) -> None:
    """Ask them all to stop, and kill those that take too long."""
    running = [process for process in processes if process.exit_status is None]
    for process in running:
        process.send_signal(process.stop_signal)
        process.send_signal(signal.SIGCONT)
    deadline_s = time.monotonic() + STOP_TIMEOUT_S
    for process in running:
        process.wait_or_kill(max(deadline_s - time.monotonic(), 0))
