"""Core NATS. It may drop any message, so nothing relies on it alone: see `follower`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg

from cardroom_proto.refusals import Refusal
from cardroom_runtime.settings import Settings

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

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    async def wait_until_connected(self) -> None:
        """Only for the first connection. Later ones are made unseen."""
        await self._connected.wait()

    def publish(self, subject: str, data: bytes) -> None:
        """Never waits: with NATS down or slow, the message is dropped."""
        if self._client.is_connected:
            with suppress(asyncio.QueueFull):
                self._outgoing.put_nowait((subject, data))

    async def subscribe(self, subject: str, receive: Callable[[Msg], Awaitable[None]]) -> None:
        await self._connected.wait()
        await self._client.subscribe(subject, cb=receive)

    async def ask_all(self, subject: str, data: bytes, wait_s: float) -> list[bytes]:
        """Every reply that comes within `wait_s`."""
        replies: list[bytes] = []

        async def collect(message: Msg) -> None:
            if message.data:  # NATS itself sends an empty one, to say that nobody is listening
                replies.append(message.data)

        if not self.is_connected:
            raise _unavailable()
        inbox = self._client.new_inbox()
        try:
            subscription = await self._client.subscribe(inbox, cb=collect)
            try:
                await self._client.publish(subject, data, reply=inbox)
                await asyncio.sleep(wait_s)
            finally:
                await subscription.unsubscribe()
        except nats.errors.Error:
            raise _unavailable() from None
        return replies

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


@asynccontextmanager
async def connected_bus(settings: Settings, within_s: float = 5.0) -> AsyncIterator[Bus]:
    """The bus, for a tool that is not a service. UNAVAILABLE if NATS does not let it in."""
    bus = Bus(settings.nats_servers(), settings.key("nats_token"), "operator")
    running = asyncio.create_task(bus.run())
    try:
        try:
            async with asyncio.timeout(within_s):
                await bus.wait_until_connected()
        except TimeoutError:
            raise _unavailable() from None
        yield bus
    finally:
        while not running.done():  # nats-py can swallow a cancel
            running.cancel()
            await asyncio.wait([running], timeout=0.1)


def _unavailable() -> Refusal:
    return Refusal("UNAVAILABLE", "NATS is not answering.")
