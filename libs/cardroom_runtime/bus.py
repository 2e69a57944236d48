"""Core NATS. It may drop any message, so nothing relies on it alone: see `follower`."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg

OUTGOING_BOUND = 1_000

log = structlog.get_logger()


class Bus:
    def __init__(self, servers: list[str], token: str, name: str) -> None:
        self._servers = servers
        self._token = token
        self._name = name
        self._client = Client()
        self._connected = asyncio.Event()
        self._last_error = ""
        self._outgoing: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(OUTGOING_BOUND)

    def publish(self, subject: str, data: bytes) -> None:
        """Never waits: with NATS down or slow, the message is dropped."""
        if self._client.is_connected:
            with suppress(asyncio.QueueFull):
                self._outgoing.put_nowait((subject, data))

    async def subscribe(self, subject: str, receive: Callable[[Msg], Awaitable[None]]) -> None:
        await self._connected.wait()
        await self._client.subscribe(subject, cb=receive)

    async def run(self) -> None:
        await self._client.connect(
            self._servers,
            token=self._token,
            name=self._name,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            error_cb=self._report,
        )
        self._connected.set()
        try:
            while True:
                subject, data = await self._outgoing.get()
                with suppress(nats.errors.Error):
                    await self._client.publish(subject, data)
        finally:
            with suppress(nats.errors.Error, OSError):
                await self._client.close()

    async def _report(self, error: Exception) -> None:
        if repr(error) != self._last_error:
            self._last_error = repr(error)
            log.warning("bus_trouble", error=self._last_error)
