"""One long-lived stream to each table host, carrying all clients' commands in batches."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Generic, TypeAlias, TypeVar

import grpc
import structlog

from cardroom_gateway.routing.lateness import Lateness
from cardroom_proto import encoded
from cardroom_proto.internal.v1 import table_host_pb2
from cardroom_proto.internal.v1.table_host_pb2 import LinkResponse
from cardroom_proto.v1.play_pb2 import Command
from cardroom_room.service import Service
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import BatchWindow
from cardroom_runtime.rpc.headers import KEY_HEADER
from cardroom_runtime.rpc.server import method_path

Route = TypeVar("Route")
_Call: TypeAlias = "grpc.aio.StreamStreamCall[bytes, LinkResponse]"

BACKLOG_BOUND = 100_000
COMMANDS_A_MESSAGE = 1_000
# A message costs as much as dozens of commands in it. Those of a fast link leave sooner.
WINDOW_S = 0.036
FAST_WINDOW_S = 0.022
FAST_COMMANDS_PER_S = 1_000
RATE_PERIOD_S = 0.5
SILENT_S = 2.0  # less than a host must miss to lose a lease

_PATH = method_path(
    table_host_pb2.DESCRIPTOR.services_by_name["TableHostService"].methods_by_name["Link"]
)

log = structlog.get_logger()


class HostLink(Generic[Route]):
    """What was unsent or unanswered when it broke is the router's to send again."""

    def __init__(
        self,
        service: Service,
        address: str,
        load: Callable[[], float],
        before_batch: Callable[[], None],
        deliver: Callable[["HostLink[Route]", LinkResponse], None],
        on_broken: Callable[["HostLink[Route]"], None],
    ) -> None:
        self.address = address
        self.host = ""  # who answered, which at a front door may be any of the game's hosts
        self.routes: set[Route] = set()
        self.lateness = Lateness()
        self._open: grpc.aio.StreamStreamMultiCallable[bytes, LinkResponse] = service.channel_to(
            address
        ).stream_stream(_PATH, response_deserializer=LinkResponse.FromString)
        self._headers = ((KEY_HEADER, service.service_key),)
        self._load = load
        self._before_batch = before_batch
        self._deliver = deliver
        self._on_broken = on_broken
        self._backlog: list[tuple[encoded.LinkCommand, Command]] = []
        # Aligned, so that all gateways' commands share the host's commit.
        self._window = BatchWindow(WINDOW_S, load=self._part_of_window, aligned=True)
        self._commands_per_s = 0.0
        self._written_s = 0.0
        self.failing = False  # the last attempt ended, and no later one has been answered
        self._reading: asyncio.Task[None] | None = None
        self._heard_s = 0.0

    @property
    def full(self) -> bool:
        """Clients' commands are then refused. The gateway's own, one for each watch, still fit."""
        return len(self._backlog) >= BACKLOG_BOUND

    def send(self, sender: encoded.LinkCommand, command: Command) -> None:
        if not self._backlog:
            self._window.add()
        self._backlog.append((sender, command))

    def hang_up_if_silent(self) -> None:
        """Otherwise a frozen host could wake and send old frames after the new owner's."""
        if self._reading is not None and self.host and time.monotonic() > self._heard_s + SILENT_S:
            self._reading.cancel()

    async def run(self, *, reconnect: bool) -> None:
        backoff = Backoff(longest_s=0.4)
        while True:
            await self._stream()
            if not self.failing:
                log.warning("link_down", host=self.address)
                backoff.reset()
            self.failing, self.host = True, ""
            self._backlog.clear()
            self._on_broken(self)
            if not reconnect:
                return
            await asyncio.sleep(backoff.delay_s())

    async def _stream(self) -> None:
        call = self._open(metadata=self._headers)
        writing = asyncio.create_task(self._write_to(call))
        reading = self._reading = asyncio.create_task(self._read_from(call))
        try:
            await asyncio.wait([reading])
            if not reading.cancelled():
                reading.result()
        finally:
            for under_way in (reading, writing, call):
                under_way.cancel()
            await asyncio.gather(reading, writing, return_exceptions=True)

    async def _read_from(self, call: _Call) -> None:
        try:
            async for response in call:
                self.failing, self.host = False, self.host or response.host
                self._heard_s = time.monotonic()
                self._deliver(self, response)
        except grpc.aio.AioRpcError as error:
            log.debug("link_ended", host=self.address, status=error.code().name)

    def _part_of_window(self) -> float:
        part = min(self._load(), 1)
        is_fast = self._commands_per_s >= FAST_COMMANDS_PER_S
        return part * FAST_WINDOW_S / WINDOW_S if is_fast else part

    def _note_batch(self, commands: int, now_s: float) -> None:
        self._commands_per_s *= math.exp((self._written_s - now_s) / RATE_PERIOD_S)
        self._commands_per_s += commands / RATE_PERIOD_S
        self._written_s = now_s

    async def _write_to(self, call: _Call) -> None:
        while True:
            await self._window.due()
            self._before_batch()
            if not self._backlog:
                continue
            # Encoded together, since one at a time each would find the processor's caches cold.
            taken = self._backlog[:COMMANDS_A_MESSAGE]
            batch = [encoded.LinkCommand(sender, command=command) for sender, command in taken]
            del self._backlog[:COMMANDS_A_MESSAGE]
            if self._backlog:
                self._window.add()
            self._note_batch(len(batch), now_s := time.monotonic())
            latency_ms = self.lateness.move_latency_ms(now_s)
            await call.write(encoded.LinkRequest(commands=batch, move_latency_ms=latency_ms).data)
