"""Starts services by forking, for tests and drills that start very many.

Importing is nearly all the cost of a start. `cardroom up` forks in another way, in `self_forker`,
so a benchmark of its memory or its start must not use this.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

from cardroom_runtime.config.startup import StartupError

# -P, so that no file in the current folder can stand in for a module.
RUN_MODULE = (sys.executable, "-P", "-m")


class Fork:
    """As much of `subprocess.Popen` as a `Process` needs."""

    def __init__(self, status_socket: socket.socket) -> None:
        self._status_socket = status_socket
        weakref.finalize(self, status_socket.close)  # no sooner, as several threads may wait on it
        self._status: int | None = None
        self._reading = threading.Lock()
        if not (pid := status_socket.recv(32)):
            raise StartupError("The process that forks services has ended.")
        self.pid = int(pid)

    def poll(self) -> int | None:
        with self._reading:
            if self._status is None and self._is_readable(0):
                self._status = self._read_status()
            return self._status

    def wait(self, timeout: float | None = None) -> int:
        self._is_readable(timeout)
        if (status := self.poll()) is None:
            raise subprocess.TimeoutExpired(str(self.pid), timeout or 0)
        return status

    def send_signal(self, signum: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signum)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def _read_status(self) -> int:
        """The socket is silent if the whole group was killed."""
        return int(self._status_socket.recv(32) or -signal.SIGKILL)

    def _is_readable(self, timeout_s: float | None) -> bool:
        watch = select.poll()
        watch.register(self._status_socket, select.POLLIN)
        return bool(watch.poll(None if timeout_s is None else timeout_s * 1000))


class AnyForker(Protocol):
    def can_run(self, command: Sequence[str], environment: Mapping[str, str], /) -> bool: ...

    def start(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        group: int,
        log: IO[bytes],
        namespace: str | None = None,
    ) -> Fork: ...


class Forker:
    """Its server ends when it is closed, or when we end."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        self._python_variables = _python_variables(environment)
        self._requests, theirs = _socket_pair()
        with theirs:
            self._server = subprocess.Popen(
                [*RUN_MODULE, "cardroom_supervisor.processes.fork_server"],
                env=environment,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                process_group=0,
            )

    def can_run(self, command: Sequence[str], environment: Mapping[str, str]) -> bool:
        runs_a_module = tuple(command[: len(RUN_MODULE)]) == RUN_MODULE
        return runs_a_module and _python_variables(environment) == self._python_variables

    def start(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        group: int,
        log: IO[bytes],
        namespace: str | None = None,
    ) -> Fork:
        request = {
            "arguments": command[len(RUN_MODULE) :],
            "environment": dict(environment),
            "folder": str(Path.cwd()),
            "group": group,
            "namespace": namespace,
        }
        status_socket, theirs = _socket_pair()
        with theirs:
            descriptors = [log.fileno(), theirs.fileno()]
            socket.send_fds(self._requests, [json.dumps(request).encode()], descriptors)
        return Fork(status_socket)

    def close(self) -> None:
        self._requests.close()
        self._server.wait()


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(type=socket.SOCK_SEQPACKET)


def _python_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """These take effect only when an interpreter starts."""
    return {name: value for name, value in environment.items() if name.startswith("PYTHON")}
