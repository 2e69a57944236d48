"""Imports once what the services import, and forks a process for each request. See `forking`.

The first server loads what all programs share. For each program it forks a second, which loads
that program's own code, and the processes are forked from there.
"""

import json
import os
import runpy
import socket
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any, NoReturn

from cardroom_games import registry
from cardroom_runtime.process.tuning import long_lived_objects
from cardroom_supervisor.processes.namespaces import enter
from cardroom_supervisor.settings import SERVICES

MAX_REQUEST_BYTES = 1 << 20

# No service's own code, so that each process has only its own metrics.
SHARED_MODULES = (
    "alembic.command",
    "alembic.config",
    "cardroom_cli.main",
    "cardroom_supervisor.commands.serve",
    "cardroom_games.records",
    "cardroom_runtime.feeds.feed",
    "cardroom_runtime.feeds.follower",
    "cardroom_runtime.sql.migrations",
    "cardroom_room.rpc.operator_outbox",
    "cardroom_room.service",
    "cardroom_room.text.word_lists",
    "connectrpc.server",
    "jwt",
    "msgspec",
    "uvicorn",
)
# Only some processes need these, which is enough where very many are started.
_OFTEN_NEEDED = ("cardroom_bots.registry", "cardroom_runtime.sql.postgresql", "picows", "psycopg")


def _main() -> None:
    preload([*SHARED_MODULES, *_OFTEN_NEEDED])
    with long_lived_objects():
        registry.places()  # the search for plug-ins reads every installed package's metadata
    requests = socket.socket(fileno=os.dup(sys.stdin.fileno()))
    os.dup2(null := os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.close(null)
    request = _fork_for_each_request(_fork_for_each_program(requests))
    if request["namespace"]:
        enter(request["namespace"])
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["environment"])
    sys.argv = request["arguments"]
    runpy.run_module(sys.argv[0], run_name="__main__")


def preload(modules: Iterable[str]) -> None:
    with long_lived_objects():
        for name in modules:
            import_module(name)


def own_modules(arguments: list[str]) -> tuple[str, ...]:
    match arguments:
        case ["cardroom_cli", "serve", service, *_] if service in SERVICES:
            return (f"cardroom_{service}.settings", f"cardroom_{service}.service")
        case ["cardroom_cli", "admin", *_]:
            return ("cardroom_admin.app",)
    return ()


def _fork_for_each_program(requests: socket.socket) -> socket.socket:
    """Passes each request to a server that has its program loaded, and no other.

    Returns only in each new server, with the socket that its requests come by.
    """
    servers: dict[tuple[str, ...], socket.socket] = {}
    with ExitStack() as sockets:
        sockets.enter_context(requests)
        while True:
            message, descriptors = _receive(requests)
            if not message:
                sockets.close()
                _exit_after_children()
            modules = own_modules(json.loads(message)["arguments"])
            if modules not in servers:
                ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                servers[modules] = sockets.enter_context(ours)
                if os.fork() == 0:
                    break
                theirs.close()
            socket.send_fds(servers[modules], [message], descriptors)
            _close(descriptors)
    _close(descriptors)
    preload(modules)
    return theirs


def _fork_for_each_request(requests: socket.socket) -> dict[str, Any]:
    """Returns only in each new process, with its request."""
    with requests:
        while True:
            message, descriptors = _receive(requests)
            _reap()
            if not message:
                os._exit(0)
            if os.fork() == 0:
                break
            _close(descriptors)
    request: dict[str, Any] = json.loads(message)
    _fork_and_report(request["group"], *descriptors)
    return request


def _receive(requests: socket.socket) -> tuple[bytes, list[int]]:
    """The message is empty once the sender has gone."""
    return socket.recv_fds(requests, MAX_REQUEST_BYTES, 2)[:2]


def _close(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def _exit_after_children() -> NoReturn:
    with suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def _reap() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _fork_and_report(group: int, log: int, status_socket: int) -> None:
    """Only the child returns. The parent reports the child's pid, and later its exit status."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    os.close(log)
    os.setpgid(0, group)
    if pid := os.fork():
        try:
            os.write(status_socket, b"%d" % pid)
            os.write(status_socket, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.close(status_socket)


if __name__ == "__main__":
    _main()
