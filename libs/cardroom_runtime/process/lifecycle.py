"""One service process: its gRPC server, health, metrics, bus, database and background work."""

import asyncio
import contextvars
import secrets
import signal
import socket
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Any, Self, TypeVar

import grpc
import structlog
import uvloop
from google.protobuf.descriptor import ServiceDescriptor
from grpc_health.v1 import health_pb2_grpc
from prometheus_client import Gauge, Histogram, disable_created_metrics

from cardroom_proto.internal.v1 import feed_pb2
from cardroom_proto.operator.v1.status_pb2 import ProcessStatus
from cardroom_proto.refusals import Refusal
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.clock import now_ms
from cardroom_runtime.config import tls
from cardroom_runtime.config.process_settings import ProcessSettings, join_address
from cardroom_runtime.config.startup import StartupError, listen_on
from cardroom_runtime.feeds.bus import Bus
from cardroom_runtime.process.discovery import answer_status_requests
from cardroom_runtime.process.health import GrpcHealth, serve_metrics_port
from cardroom_runtime.process.tuning import GarbageCollector
from cardroom_runtime.rpc.client import MAX_MESSAGE_BYTES, is_unreachable, open_channel
from cardroom_runtime.rpc.observation import SECONDS_BUCKETS
from cardroom_runtime.telemetry.disk_space import export_disk_space
from cardroom_runtime.telemetry.logs import configure_logs
from cardroom_runtime.telemetry.tracing import start_tracing, stop_tracing
from cardroom_runtime.version import version

if TYPE_CHECKING:  # SQLAlchemy is slow to load, and a gateway has no use for it
    from cardroom_runtime.feeds.feed import Feed
    from cardroom_runtime.sql.database import Database
    from cardroom_runtime.sql.identity import Identity

P = TypeVar("P", bound="Process")

STOP_GRACE_S = 0.5
DRAIN_S = 10.0
TICK_S = 0.25
# A process that uses less than this share of a core makes little garbage, and ticks less often.
IDLE_SHARE, IDLE_TICK_S = 0.02, 1.0

_GC_PAUSES = Histogram(
    "cardroom_gc_pause_seconds",
    "How long a garbage collection stopped the process. Generation 2 is a full one.",
    ["generation"],
    buckets=SECONDS_BUCKETS,
)
_BUILD = Gauge("cardroom_build_info", "Always 1.", ["version"])
_READY = Gauge("cardroom_ready", "1 if the process is ready for calls.")
_LOOP_LAG = Histogram(
    "cardroom_event_loop_lag_seconds", "How late a timer fires.", buckets=SECONDS_BUCKETS
)

_SERVER_OPTIONS = {
    "grpc.so_reuseport": 0,  # a second process on the port must fail, not share it
    "grpc.http2.bdp_probe": 0,
    "grpc.enable_channelz": 0,
    "grpc.http2.min_ping_interval_without_data_ms": 1_000,
    # An unused connection's keepalives cost far more than making it again. The client's own
    # `client_idle_timeout_ms` would close it only once (gRPC's issue 38454).
    "grpc.max_connection_idle_ms": 10_000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 2_000,
    "grpc.keepalive_timeout_ms": 5_000,
    "grpc.http2.ping_timeout_ms": 5_000,
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
}

log = structlog.get_logger()


class Process(ABC):
    def __init__(
        self,
        name: str,
        settings: ProcessSettings,
        server_options: Mapping[str, int],
        *,
        grpc_port: int,
        metrics_port: int,
        is_public: bool,
    ) -> None:
        self.name = name
        self.settings = settings
        self.grpc_port = grpc_port
        self.metrics_port = metrics_port
        self.is_public = is_public  # clients call it, and not only other services
        self.instance = f"{socket.gethostname()}-{secrets.token_hex(3)}"
        self.service_key = settings.key("service_key")
        self.server = grpc.aio.server(options=list({**_SERVER_OPTIONS, **server_options}.items()))
        self.bus = Bus(settings, name)
        self.readiness: dict[str, Callable[[], bool]] = {}  # quick, and called on the event loop
        self.each_tick: list[Callable[[], None]] = []  # every TICK_S, even if the process is idle
        self.collect_garbage: Callable[[], None] = lambda: None
        self.explained_blocks: Callable[[], int] = lambda: 0  # see `GarbageCollector`
        # On SIGTERM, while calls are still served: readiness ends, these two run, the port closes.
        self.drains: list[Callable[[], Awaitable[None]]] = []  # together, for at most DRAIN_S
        self.before_stop: list[Callable[[], None]] = []
        self.on_stop = AsyncExitStack()  # unwound once calls and background work have ended
        self._database: Database | None = None
        self._identity: Identity | None = None
        self._channels: dict[str, grpc.aio.Channel] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()
        self._failed = False
        self._started_at_ms = now_ms()
        self._is_started = False
        self._health = GrpcHealth(self.not_ready)

    def not_ready(self) -> list[str]:
        """The checks that fail. NATS is none of them, since calls are served without it."""
        if self._stopping.is_set():
            return ["stopping"]
        if not self._is_started:
            return ["starting"]
        return [name for name, passes in self.readiness.items() if not passes()]

    def unreachable(self) -> list[str]:
        """The addresses of other services that this one has failed to connect to."""
        return [address for address, channel in self._channels.items() if is_unreachable(channel)]

    def status(self) -> ProcessStatus:
        not_ready = self.not_ready()
        return ProcessStatus(
            service=self.name,
            instance=self.instance,
            address=self.settings.reachable_address(self.grpc_port),
            metrics_address=self.settings.reachable_address(self.metrics_port),
            version=version(),
            started_at_ms=self._started_at_ms,
            ready=not not_ready,
            not_ready=not_ready,
        )

    def stop(self) -> None:
        """Do what SIGTERM does."""
        self._stopping.set()

    @abstractmethod
    def expose(self, descriptor: ServiceDescriptor, api: object) -> None:
        """Serve each call with the `async def snake_case(request, caller)` method of `api`."""

    def channel_to(self, address: str) -> grpc.aio.Channel:
        if address not in self._channels:
            self._channels[address] = open_channel(address, self.service_key, self.settings)
            self.on_stop.push_async_callback(self._channels[address].close)
        return self._channels[address]

    async def open_database(self, package: str) -> "Database":
        """This service's database, brought up to date by `package`'s migrations."""
        from cardroom_runtime.sql.database import Database
        from cardroom_runtime.sql.identity import Marker
        from cardroom_runtime.sql.migrations import bring_up_to_date

        database = self._database = Database(self.settings, self.name)
        self.on_stop.callback(database.close)
        await bring_up_to_date(database, package)
        marker = Marker(database)
        self._identity = await marker.mark()
        self.on_stop.push_async_callback(marker.finish)
        self.spawn(marker.run())
        self.readiness["database"] = lambda: database.is_answering
        self.spawn(database.watch())
        return database

    def open_feed(self, database: "Database", *, window_s: float = 0) -> "Feed":
        from cardroom_runtime.feeds.feed import Feed

        assert self._identity is not None, "`open_database` comes first"
        feed = Feed(self._identity, database, self.bus, window_s)
        self.expose(feed_pb2.DESCRIPTOR.services_by_name["FeedService"], feed)
        self.spawn(feed.keep_announcing())
        self.spawn(feed.keep_announcing_head())
        return feed

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run background work. If it raises, the process exits rather than limp on without it."""
        # A new context, or its logs would bear the id of whichever request happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background_work_failed", exc_info=error)
            self._failed = True
            self._stopping.set()

    async def run(self, start: Callable[[Self], Awaitable[None]]) -> int:
        for signum in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signum, self.stop)
        if not self.is_public:  # a public port needs a warier health service
            health_pb2_grpc.add_HealthServicer_to_server(self._health, self.server)
        async with self.on_stop:
            try:
                self._listen()
                self.spawn(self.bus.run())
                self.spawn(answer_status_requests(self.bus, self.status))
                if not await self._start_unless_stopped(start):
                    return int(self._failed)
                await self.server.start()
                self._is_started = True
                self.spawn(self._tick())
                log.info("serving", grpc_port=self.grpc_port)
                await self._stopping.wait()
                await self._health.refresh()
                if not self._failed:
                    await asyncio.gather(self._drain(), asyncio.sleep(self.settings.stop_pause_s))
                for callback in self.before_stop:
                    callback()
                await self.server.stop(STOP_GRACE_S)
            finally:
                # Once is not enough: nats-py, and `wait_for` in Python 3.11, can swallow a cancel.
                while self._tasks:
                    for task in self._tasks:
                        task.cancel()
                    await asyncio.wait(self._tasks, timeout=STOP_GRACE_S)
        log.info("stopped")
        return int(self._failed)

    async def _start_unless_stopped(self, start: Callable[[Self], Awaitable[None]]) -> bool:
        """A start can wait a long time, as for another replica's migration."""
        starting = asyncio.ensure_future(start(self))
        stopping = self.spawn(self._wait_for_stop())
        try:
            await asyncio.wait([starting, stopping], return_when=asyncio.FIRST_COMPLETED)
        finally:
            starting.cancel()
            await asyncio.wait([starting], timeout=STOP_GRACE_S)
        if not starting.done() or starting.cancelled():
            return False
        try:
            starting.result()
        except Refusal as refusal:  # such as a database that went away after the migration
            raise StartupError(f"The {self.name} service could not start. {refusal}") from None
        return True

    async def _wait_for_stop(self) -> None:
        await self._stopping.wait()

    async def _tick(self) -> None:
        _BUILD.labels(version()).set(1)
        export_disk_space(self.settings.data_dir)
        is_idle = False
        while True:
            for callback in self.each_tick:
                callback()
            self.collect_garbage()
            await self._health.refresh()
            _READY.set(not self.not_ready())
            wait_s = until_beat_s(IDLE_TICK_S if is_idle and not self.each_tick else TICK_S)
            due_s, cpu_s = time.perf_counter() + wait_s, time.process_time()
            await asyncio.sleep(wait_s)
            is_idle = time.process_time() - cpu_s < IDLE_SHARE * wait_s
            _LOOP_LAG.observe(max(0, time.perf_counter() - due_s))

    async def _drain(self) -> None:
        try:
            async with asyncio.timeout(DRAIN_S):
                drains = (drain() for drain in self.drains)
                outcomes = await asyncio.gather(*drains, return_exceptions=True)
        except TimeoutError:
            log.warning("drain_timed_out")
            return
        for outcome in outcomes:
            if isinstance(outcome, Refusal):
                log.warning("drain_refused", reason=outcome.reason)
            elif isinstance(outcome, Exception):
                log.error("drain_failed", exc_info=outcome)

    def _listen(self) -> None:
        settings = self.settings
        host = settings.host if self.is_public else settings.internal_host
        # gRPC reports a failure to bind in its own log, without the cause.
        listen_on(host, self.grpc_port).close()
        listener = listen_on(settings.internal_host, self.metrics_port)
        checks = {"/livez": list[str], "/readyz": self.not_ready, "/peerz": self.unreachable}
        self.on_stop.enter_context(serve_metrics_port(listener, checks))
        credentials_for = (
            tls.edge_credentials if self.is_public else tls.internal_server_credentials
        )
        if credentials := credentials_for(settings):
            self.server.add_secure_port(join_address(host, self.grpc_port), credentials)
        else:
            self.server.add_insecure_port(join_address(host, self.grpc_port))


def run_process(make: Callable[[], P], start: Callable[[P], Awaitable[None]]) -> int:
    """Run until SIGTERM or SIGINT, and return the exit status. May raise `StartupError`.

    `start` opens the database, exposes the service's calls and spawns its background work.
    """

    async def start_and_collect(process: P) -> None:
        await start(process)
        pauses = [_GC_PAUSES.labels(generation) for generation in range(3)]
        collector = GarbageCollector(
            process.explained_blocks, lambda generation, took_s: pauses[generation].observe(took_s)
        )
        process.collect_garbage = collector.step

    async def main() -> int:
        process = make()  # gRPC's server needs a running loop
        configure_logs(process.name, process.settings.log_level)
        start_tracing(process.name, process.settings, is_public=process.is_public)
        return await process.run(start_and_collect)

    disable_created_metrics()  # type: ignore[no-untyped-call]
    try:
        return uvloop.run(main())
    finally:
        stop_tracing()
