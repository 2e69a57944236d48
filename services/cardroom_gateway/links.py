"""One long-lived stream to each table host, carrying all clients' commands in batches."""

import asyncio
import time
from collections.abc import Callable

import grpc
import structlog

from cardroom_proto.internal.v1.table_host_pb2 import (
    Delivery,
    LinkCommand,
    LinkRequest,
    LinkResponse,
)
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.callers import KEY_HEADER
from cardroom_runtime.service import Service

BACKLOG_BOUND = 100_000
COMMANDS_A_MESSAGE = 1_000
# A message costs as much as dozens of commands in it, so a busy link waits for company.
BUSY_GAP_S = 0.004

log = structlog.get_logger()


class HostLink:
    """What was unsent or unanswered when it broke is the switchboard's to send again."""

    def __init__(
        self,
        service: Service,
        address: str,
        deliver: Callable[["HostLink", Delivery], None],
        on_broken: Callable[["HostLink"], None],
    ) -> None:
        self.address = address
        self._stub = TableHostServiceStub(service.channel_to(address))
        self._headers = ((KEY_HEADER, service.service_key),)
        self._deliver = deliver
        self._on_broken = on_broken
        self._backlog: list[LinkCommand] = []
        self._has_backlog = asyncio.Event()
        self.failing = False  # the last attempt ended, and no later one has been answered

    @property
    def full(self) -> bool:
        """Clients' commands are then refused. The gateway's own, one for each watch, still fit."""
        return len(self._backlog) >= BACKLOG_BOUND

    def send(self, command: LinkCommand) -> None:
        self._backlog.append(command)
        self._has_backlog.set()

    async def run(self, *, reconnect: bool) -> None:
        backoff = Backoff(longest_s=0.4)
        while True:
            await self._stream()
            if not self.failing:
                log.warning("link_down", host=self.address)
                backoff.reset()
            self.failing = True
            self._backlog.clear()
            self._on_broken(self)
            if not reconnect:
                return
            await asyncio.sleep(backoff.delay_s())

    async def _stream(self) -> None:
        call = self._stub.Link(metadata=self._headers)
        writer = asyncio.create_task(self._write_to(call))
        try:
            async for response in call:
                self.failing = False
                for delivery in response.deliveries:
                    self._deliver(self, delivery)
        except grpc.aio.AioRpcError as error:
            log.debug("link_ended", host=self.address, status=error.code().name)
        finally:
            writer.cancel()
            call.cancel()
            await asyncio.gather(writer, return_exceptions=True)

    async def _write_to(self, call: "grpc.aio.StreamStreamCall[LinkRequest, LinkResponse]") -> None:
        written_s = 0.0
        while True:
            await self._has_backlog.wait()
            if (early_s := written_s + BUSY_GAP_S - time.monotonic()) > 0:
                await asyncio.sleep(early_s)
            batch = self._backlog[:COMMANDS_A_MESSAGE]
            del self._backlog[:COMMANDS_A_MESSAGE]
            if not self._backlog:
                self._has_backlog.clear()
            written_s = time.monotonic()
            await call.write(LinkRequest(commands=batch))
