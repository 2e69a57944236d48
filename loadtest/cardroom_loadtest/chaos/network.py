"""Loopback proxies in front of a room's processes, whose connections can be made to fail."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, Self, TypeVar

import uvloop

from cardroom_loadtest.chaos.schedule import Fault, Kind
from cardroom_supervisor.processes.ports import LOOPBACK

T = TypeVar("T")

_CHUNK_BYTES = 1 << 16
_DELAY_S = 0.3


class Condition(Enum):
    HEALTHY = auto()
    CUT = auto()
    LOSING_REPLIES = auto()
    SLOW = auto()
    STALLED = auto()


_CONDITIONS = {
    Kind.CUT: Condition.CUT,
    Kind.LOSE_REPLIES: Condition.LOSING_REPLIES,
    Kind.DELAY: Condition.SLOW,
    Kind.STALL: Condition.STALLED,
}


@dataclass(slots=True)
class _Connections:
    """All the connections to one process."""

    condition: Condition = Condition.HEALTHY
    ends: set[asyncio.WriteTransport] = field(default_factory=set)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def change(self, condition: Condition) -> None:
        # A stream that has lost bytes can't go on.
        if condition is Condition.CUT or self.condition is Condition.LOSING_REPLIES:
            for end in list(self.ends):
                end.abort()
        self.condition = condition
        self.changed.set()
        self.changed.clear()


class Network:
    """It has a thread of its own, so that it carries traffic while a room starts and stops."""

    def __init__(self) -> None:
        self._loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._connections: defaultdict[str, _Connections] = defaultdict(_Connections)
        self._servers: list[asyncio.Server] = []
        self._forwarding: set[asyncio.Task[Any]] = set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._do(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def proxy(self, name: str, address: str) -> str:
        """The address of a new proxy to one of a process's ports."""
        return self._do(self._listen(name, address))

    @contextmanager
    def impaired(self, fault: Fault) -> Iterator[None]:
        self.set_condition(fault.target, _CONDITIONS[fault.kind])
        try:
            yield
        finally:
            self.set_condition(fault.target, Condition.HEALTHY)

    def set_condition(self, name: str, condition: Condition) -> None:
        self._loop.call_soon_threadsafe(lambda: self._connections[name].change(condition))

    def _do(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen(self, name: str, address: str) -> str:
        forward = partial(self._forward, self._connections[name], address)
        server = await asyncio.start_server(forward, LOOPBACK, 0, backlog=1024)
        self._servers.append(server)
        return f"{LOOPBACK}:{server.sockets[0].getsockname()[1]}"

    async def _forward(
        self,
        connections: _Connections,
        address: str,
        requests: asyncio.StreamReader,
        back: asyncio.StreamWriter,
    ) -> None:
        if task := asyncio.current_task():
            self._forwarding.add(task)
            task.add_done_callback(self._forwarding.discard)
        host, _, port = address.rpartition(":")
        ends = {back.transport}
        try:
            with suppress(OSError):
                if connections.condition is not Condition.CUT:
                    replies, onward = await asyncio.open_connection(host, int(port))
                    ends.add(onward.transport)
                    connections.ends |= ends
                    await asyncio.gather(
                        _pump(requests, onward, connections, are_replies=False),
                        _pump(replies, back, connections, are_replies=True),
                    )
        finally:
            connections.ends -= ends
            for end in ends:
                end.abort()

    async def _close(self) -> None:
        for server in self._servers:
            server.close()
        for connections in self._connections.values():
            connections.change(Condition.CUT)
        if self._forwarding:
            await asyncio.wait(self._forwarding, timeout=1)


async def _pump(
    source: asyncio.StreamReader,
    sink: asyncio.StreamWriter,
    connections: _Connections,
    *,
    are_replies: bool,
) -> None:
    with suppress(OSError):
        while data := await source.read(_CHUNK_BYTES):
            if connections.condition is Condition.SLOW:
                await asyncio.sleep(_DELAY_S)
            while connections.condition is Condition.STALLED:
                await connections.changed.wait()
            if sink.is_closing():
                break
            if not (are_replies and connections.condition is Condition.LOSING_REPLIES):
                sink.write(data)
                await sink.drain()
    sink.close()
