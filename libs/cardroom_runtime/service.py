"""One service process: its gRPC server, health, metrics, bus, database and background work."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import AsyncExitStack
from typing import Any

import grpc
import structlog
import uvloop
from google.protobuf.descriptor import ServiceDescriptor
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from prometheus_client import start_http_server

from cardroom_proto.internal.v1 import feed_pb2
from cardroom_proto.refusals import Refusal
from cardroom_runtime.bus import Bus
from cardroom_runtime.callers import Doorkeeper
from cardroom_runtime.database import Database
from cardroom_runtime.feed import Feed
from cardroom_runtime.logs import configure_logs
from cardroom_runtime.rpc_client import MAX_MESSAGE_BYTES, open_channel
from cardroom_runtime.rpc_server import handlers_of, rpc_handler
from cardroom_runtime.settings import GATEWAY, Settings, join_address
from cardroom_runtime.startup import StartupError, listen_on

STOP_GRACE_S = 0.5

_SERVER_OPTIONS = {
    "grpc.so_reuseport": 0,  # a second process on the port must fail, not share it
    "grpc.http2.bdp_probe": 0,
    "grpc.http2.min_ping_interval_without_data_ms": 1_000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 2_000,
    "grpc.keepalive_timeout_ms": 5_000,
    "grpc.http2.ping_timeout_ms": 5_000,
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
}

log = structlog.get_logger()


class Service:
    def __init__(self, name: str, settings: Settings, server_options: Mapping[str, int]) -> None:
        self.name = name
        self.settings = settings
        self.grpc_port = settings.listen_port or settings.usual_grpc_port(name)
        self.service_key = settings.key("service_key")
        self.server = grpc.aio.server(options=list({**_SERVER_OPTIONS, **server_options}.items()))
        self.bus = Bus(settings.nats_servers(), settings.key("nats_token"), name)
        self.before_stop: list[Callable[[], None]] = []  # while calls are still served
        self.on_stop = AsyncExitStack()  # unwound once calls and background work have ended
        self._channels: dict[str, grpc.aio.Channel] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()
        self._failed = False

    def expose(self, descriptor: ServiceDescriptor, api: object) -> None:
        """Serve each call with the `async def snake_case(request, caller)` method of `api`."""
        admit = Doorkeeper(self.service_key, self.settings.key("operator_key"))
        handler = rpc_handler(descriptor, handlers_of(descriptor, api), admit)
        self.server.add_generic_rpc_handlers([handler])

    def channel(self, service: str) -> grpc.aio.Channel:
        return self.channel_to(self.settings.address(service))

    def channel_to(self, address: str) -> grpc.aio.Channel:
        if address not in self._channels:
            self._channels[address] = open_channel(address, self.service_key)
            self.on_stop.push_async_callback(self._channels[address].close)
        return self._channels[address]

    async def open_database(self, package: str) -> Database:
        """This service's database, brought up to date by `package`'s migrations."""
        from cardroom_runtime.migrations import migrate  # Alembic is slow to load; gateways skip it

        database = Database(self.settings, self.name)
        self.on_stop.callback(database.close)
        try:
            await database.write(lambda connection: migrate(connection, database.schema, package))
        except Refusal as refusal:
            cause = str(getattr(refusal.__cause__, "orig", refusal)).splitlines()[0]
            raise StartupError(f"The {self.name} database can't be opened: {cause}.") from None
        return database

    def open_feed(self, database: Database) -> Feed:
        feed = Feed(self.name, database, self.bus)
        self.expose(feed_pb2.DESCRIPTOR.services_by_name["FeedService"], feed)
        return feed

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run background work. If it raises, the process exits rather than limp on without it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background_work_failed", exc_info=error)
            self._failed = True
            self._stopping.set()

    async def run(self, start: Callable[["Service"], Awaitable[None]]) -> int:
        for signum in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signum, self._stopping.set)
        checks = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(checks, self.server)
        async with self.on_stop:
            try:
                self._listen()
                self.spawn(self.bus.run())
                await start(self)
                await self.server.start()
                await checks.set("", health_pb2.HealthCheckResponse.SERVING)
                log.info("serving", grpc_port=self.grpc_port)
                await self._stopping.wait()
                await checks.enter_graceful_shutdown()
                for farewell in self.before_stop:
                    farewell()
                await self.server.stop(STOP_GRACE_S)
            finally:
                # Once is not enough: nats-py, and `wait_for` in Python 3.11, can swallow a cancel.
                while self._tasks:
                    for task in self._tasks:
                        task.cancel()
                    await asyncio.wait(self._tasks, timeout=STOP_GRACE_S)
        log.info("stopped")
        return int(self._failed)

    def _listen(self) -> None:
        settings = self.settings
        metrics_port = settings.metrics_port or settings.usual_metrics_port(self.name)
        host = settings.host if self.name == GATEWAY else settings.internal_host
        # gRPC reports a failure to bind in its own log, without the cause.
        listen_on(host, self.grpc_port).close()
        listen_on(settings.internal_host, metrics_port).close()
        self.server.add_insecure_port(join_address(host, self.grpc_port))
        start_http_server(metrics_port, settings.internal_host)


def run_service(
    name: str,
    settings: Settings,
    start: Callable[[Service], Awaitable[None]],
    server_options: Mapping[str, int] | None = None,
) -> int:
    """Run until SIGTERM or SIGINT, and return the exit status. May raise `StartupError`.

    `start` opens the database, exposes the service's calls and spawns its background work.
    """

    async def main() -> int:
        return await Service(name, settings, server_options or {}).run(start)

    configure_logs(name, settings.log_level)
    return uvloop.run(main())
