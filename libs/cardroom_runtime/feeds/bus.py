"""Core NATS. It may drop any message, so nothing relies on it alone: see `follower`."""

import asyncio
import itertools
import random
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from prometheus_client import Counter, Gauge

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.config.process_settings import ProcessSettings
from cardroom_runtime.config.tls import nats_tls

Receive = Callable[[Msg], Awaitable[None]]

OUTGOING_BOUND = 1_000
INCOMING_BOUND = 10_000
# A server that doesn't answer a ping in time is left for another.
PING_EVERY_S, PONG_WITHIN_S = 2, 4
LIBRARY_PING_EVERY_S = 30  # its own pings are off the beat, and only a second guard
CLOSE_TIMEOUT_S = 0.5
CONFIRM_WITHIN_S = 3

_CONNECTED = Gauge("cardroom_bus_connected", "1 if the process is connected to NATS.")
_WAITING = Gauge("cardroom_bus_queue_depth", "Messages that wait to be handed to NATS.")
_DROPPED = Counter("cardroom_bus_dropped_messages", "Messages that could not be handed to NATS.")

_TROUBLE = (nats.errors.Error, OSError)

log = structlog.get_logger()


def feed_subject(service: str) -> str:
    return f"cardroom.feed.{service}"


class Bus:
    """Reconnects for ever by itself: nats-py has no jitter, and gives up on a changed token."""

    def __init__(self, settings: ProcessSettings, name: str) -> None:
        servers = settings.nats_servers()
        tokens = settings.accepted_keys("nats_token")
        self._ways_in = list(itertools.product(random.sample(servers, len(servers)), tokens))
        self._settings = settings
        nats_tls(settings)  # so that an unfit file stops the start
        self._name = name
        self.mismatch = ""  # the setting that NATS has been seen to disagree with
        self.on_connect: list[Callable[[], None]] = []  # messages may have been missed until then
        self._client = Client()
        self._connected = asyncio.Event()
        self._subscriptions: list[tuple[str, Receive]] = []
        self._reported: set[str] = set()
        self._outgoing: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(OUTGOING_BOUND)

    @property
    def is_connected(self) -> bool:
        return self._connected.is_set() and self._client.is_connected

    async def wait_until_connected(self) -> None:
        await self._connected.wait()

    def publish(self, subject: str, data: bytes) -> None:
        """Never waits: with NATS down or slow, the message is dropped."""
        if self.is_connected and not self._outgoing.full():
            self._outgoing.put_nowait((subject, data))
        else:
            _DROPPED.inc()

    async def subscribe(self, subject: str, receive: Receive) -> None:
        """For good, across reconnections. Returns once NATS is connected."""
        self._subscriptions.append((subject, receive))
        if self._connected.is_set():
            with suppress(*_TROUBLE):  # the next connection has it
                await self._listen(subject, receive)
        await self._connected.wait()

    @asynccontextmanager
    async def confirmed(self) -> AsyncIterator[Client]:
        """The present connection. On leaving, NATS has taken all that was sent, or UNAVAILABLE.

        What is subscribed to here ends with the connection: see `on_connect`.
        """
        if not self.is_connected:
            raise _unavailable()
        client = self._client
        try:
            async with asyncio.timeout(CONFIRM_WITHIN_S):
                yield client
                for _ in range(2):  # nats-py's first ping overtakes what it has buffered
                    await client.flush(CONFIRM_WITHIN_S)
        except _TROUBLE:
            raise _unavailable() from None

    async def ask_all(self, subject: str, data: bytes, wait_s: float) -> list[bytes]:
        """Every reply that comes within `wait_s`."""
        replies: list[bytes] = []

        async def collect(message: Msg) -> None:
            if message.data:  # NATS itself sends an empty one, to say that nobody is listening
                replies.append(message.data)

        if not self.is_connected:
            raise _unavailable()
        client = self._client
        inbox = client.new_inbox()
        try:
            subscription = await client.subscribe(inbox, cb=collect)
            try:
                await client.publish(subject, data, reply=inbox)
                await asyncio.sleep(wait_s)
            finally:
                await subscription.unsubscribe()
        except nats.errors.Error:
            raise _unavailable() from None
        return replies

    async def run(self) -> None:
        _CONNECTED.set_function(lambda: self.is_connected)
        _WAITING.set_function(self._outgoing.qsize)
        backoff = Backoff()
        while True:
            for server, token in self._ways_in:
                if await self._stay_connected(server, token):
                    backoff.reset()
            await asyncio.sleep(backoff.delay_s())

    async def _stay_connected(self, server: str, token: str) -> bool:
        """Until the connection ends. False if it never began."""
        client = self._client = Client()
        began = False
        tls, tls_name = nats_tls(self._settings)
        closed = asyncio.get_running_loop().create_future()

        async def note_closed() -> None:
            if not closed.done():
                closed.set_result(None)

        try:
            await client.connect(
                server,
                token=token,
                name=self._name,
                tls=tls,
                tls_hostname=tls_name,
                allow_reconnect=False,
                max_reconnect_attempts=1,  # the least: 0 means no limit
                reconnect_time_wait=0,
                ping_interval=LIBRARY_PING_EVERY_S,
                error_cb=self._report,
                closed_cb=note_closed,
            )
            for subject, receive in self._subscriptions:
                await self._listen(subject, receive)
            began = True
            self._connected.set()
            self._reported.clear()
            for callback in self.on_connect:
                callback()
            await self._send_while_connected(client, closed)
        except _TROUBLE as error:
            await self._report(error)
        finally:
            self._connected.clear()
            with suppress(*_TROUBLE):
                async with asyncio.timeout(CLOSE_TIMEOUT_S):
                    await client.close()
        return began

    async def _listen(self, subject: str, receive: Receive) -> None:
        await self._client.subscribe(subject, cb=receive, pending_msgs_limit=INCOMING_BOUND)

    async def _send_while_connected(self, client: Client, closed: asyncio.Future[None]) -> None:
        async def send() -> None:
            while True:
                subject, data = await self._outgoing.get()
                try:
                    await client.publish(subject, data)
                except _TROUBLE:
                    _DROPPED.inc()

        async def ping() -> None:
            with suppress(*_TROUBLE):
                while True:
                    await asyncio.sleep(until_beat_s(PING_EVERY_S))
                    async with asyncio.timeout(PONG_WITHIN_S):
                        await client.flush(PONG_WITHIN_S)

        # A send to a frozen server may never return, and `closed` waits for it.
        sending, pinging = asyncio.create_task(send()), asyncio.create_task(ping())
        try:
            await asyncio.wait([closed, pinging], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            pinging.cancel()
        await self._report(client.last_error or nats.errors.StaleConnectionError())

    async def _report(self, error: Exception) -> None:
        """Each kind once in an outage."""
        if isinstance(error, ssl.SSLError | nats.errors.SecureConnWantedError):
            self.mismatch = "nats_ca_file or the internal_tls_* settings"
        elif "Authorization Violation" in str(error):
            self.mismatch = "nats_token"
        if (kind := type(error).__name__) not in self._reported:
            self._reported.add(kind)
            log.warning("bus_trouble", error=repr(error))


@asynccontextmanager
async def connected_bus(settings: ProcessSettings, within_s: float = 5.0) -> AsyncIterator[Bus]:
    """The bus, for a tool that is not a service. UNAVAILABLE if NATS does not let it in."""
    bus = Bus(settings, "operator")
    running = asyncio.create_task(bus.run())
    try:
        try:
            async with asyncio.timeout(within_s):
                await bus.wait_until_connected()
        except TimeoutError:
            if bus.mismatch:
                problem = f"NATS answers, but does not agree with {bus.mismatch}."
                raise Refusal(Reason.UNAVAILABLE, problem) from None
            raise _unavailable() from None
        yield bus
    finally:
        while not running.done():  # nats-py can swallow a cancel
            running.cancel()
            await asyncio.wait([running], timeout=0.1)


def _unavailable() -> Refusal:
    return Refusal(Reason.UNAVAILABLE, "NATS is not answering.")
