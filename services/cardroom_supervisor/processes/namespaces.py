"""Runs a process in another of Linux's network namespaces, as if on another machine."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_CLONE_NEWNET = 0x4000_0000


@dataclass(frozen=True, slots=True)
class Machine:
    host: str  # its IP address
    namespace: str  # a path that opens it


def enter(namespace: str) -> None:
    """Move this thread, and so the sockets, threads and processes that it makes from now on."""
    with Path(namespace).open("rb") as file:
        _set_namespace(file.fileno())


@contextmanager
def entered(namespace: str | None) -> Iterator[None]:
    """As `enter`, until the block ends. With None, the thread stays where it is."""
    if namespace is None:
        yield
        return
    with Path("/proc/thread-self/ns/net").open("rb") as home:
        try:
            enter(namespace)
            yield
        finally:
            _set_namespace(home.fileno())


def _set_namespace(descriptor: int) -> None:
    if ctypes.CDLL(None, use_errno=True).setns(descriptor, _CLONE_NEWNET):  # `os.setns` from 3.12
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
