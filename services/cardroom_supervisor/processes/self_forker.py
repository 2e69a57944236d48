"""Starts services as copies of this very process, for `cardroom up`.

The imports are then done once, and their memory is shared until a service changes it. A copy has
only the thread that made it, so use this before starting any thread that takes a lock, and never
in a process that has used gRPC.
"""

import os
import runpy
import signal
import socket
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn

from cardroom_supervisor.processes.fork_server import SHARED_MODULES, own_modules, preload
from cardroom_supervisor.processes.forking import RUN_MODULE, Fork

_STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class _Child(Fork):
    def _read_status(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class SelfForker:
    def __init__(self) -> None:
        self._loaded: tuple[str, ...] = ()  # one service's own code, which no other may have

    def can_run(self, command: Sequence[str], _environment: Mapping[str, str], /) -> bool:
        modules = own_modules(list(command[len(RUN_MODULE) :]))
        return bool(modules) and self._loaded in ((), modules)

    def start(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        group: int,
        log: IO[bytes],
        namespace: str | None = None,
    ) -> Fork:
        assert namespace is None
        arguments = list(command[len(RUN_MODULE) :])
        if "--game" in arguments:  # a room has several table hosts, and starts them last
            self._loaded = own_modules(arguments)
        preload([*SHARED_MODULES, *self._loaded])
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
        ours, theirs = socket.socketpair()
        # Our handlers raise, and a copy must never unwind our stack: that would stop the room.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            with theirs:
                if (pid := os.fork()) == 0:
                    _become(arguments, environment, group, log, theirs)
                with suppress(OSError):  # it joins by itself too, but we may be stopped before that
                    os.setpgid(pid, group)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return _Child(ours)


def _become(
    arguments: list[str],
    environment: Mapping[str, str],
    group: int,
    log: IO[bytes],
    status_socket: socket.socket,
) -> NoReturn:
    status = 1
    try:
        os.setpgid(0, group)
        with suppress(OSError):  # on Linux, `ps -e` and `top` show this name
            Path("/proc/self/comm").write_text(Path(log.name).stem)
        _keep_only_files(log.fileno(), status_socket.fileno())
        _restore_signals()
        status_socket.send(b"%d" % os.getpid())  # and its closing tells of our end
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = arguments
        status = _run(arguments[0])
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)


def _keep_only_files(log: int, kept: int) -> None:
    """Above all not the data folder's lock, or the pipe whose closing ends the process group."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    for descriptor in {int(each.name) for each in Path("/dev/fd").iterdir()} - {0, 1, 2, kept}:
        with suppress(OSError):  # the listing's own has been closed
            os.close(descriptor)


def _restore_signals() -> None:
    for signum in _STOP_SIGNALS:
        if signal.getsignal(signum) != signal.SIG_IGN:
            signal.signal(signum, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)


def _run(module: str) -> int:
    """The status with which `python -m` would exit."""
    try:
        runpy.run_module(module, run_name="__main__")
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return end.code or 0
        print(end.code, file=sys.stderr)
        return 1
    return 0
