"""The play stream over gRPC."""

import asyncio

import grpc

from cardroom_gateway.addresses import Address
from cardroom_gateway.metrics import CONNECTIONS, GRPC_FRAMES
from cardroom_gateway.play_stream import PlayStream
from cardroom_gateway.streams import Streams
from cardroom_proto.refusals import Refusal
from cardroom_runtime.rpc_server import Context

FAREWELL_S = 1.0

_OPEN = CONNECTIONS.labels("grpc")


async def serve_play(streams: Streams, context: Context, address: Address, token: str) -> None:
    transport = _GrpcTransport(streams.settings.max_unsent_bytes)
    stream = transport.stream = PlayStream(streams, transport, token)
    streams.admit(stream, address)
    reader = asyncio.create_task(_read(context, stream))
    writer = asyncio.create_task(transport.write_to(context))
    _OPEN.inc()
    try:
        await asyncio.wait((reader, writer, transport.closed), return_when=asyncio.FIRST_COMPLETED)
        stream.end()
        transport.finish()
        await asyncio.wait((writer,), timeout=FAREWELL_S)
    finally:
        _OPEN.dec()
        stream.end()
        del transport.stream  # or the two would wait for the cycle collector
        reader.cancel()
        writer.cancel()
        # Reading or writing a broken stream raises, which is just another way to end.
        await asyncio.gather(reader, writer, return_exceptions=True)
    if transport.closed.done():
        raise transport.closed.result()


async def _read(context: Context, stream: PlayStream) -> None:
    while (data := await context.read()) is not grpc.aio.EOF:
        GRPC_FRAMES.received += 1
        stream.receive(data)


class _GrpcTransport:
    __slots__ = ("_finished", "_frames", "_has_work", "_loop", "_room_bytes", "closed", "stream")

    stream: PlayStream

    def __init__(self, max_unsent_bytes: int) -> None:
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[Refusal] = self._loop.create_future()
        self._frames: list[bytes] = []
        self._room_bytes = max_unsent_bytes
        self._has_work: asyncio.Future[None] = self._loop.create_future()
        self._finished = False

    def write(self, frame: bytes) -> None:
        if self._finished:
            return
        if self._room_bytes < 0:
            self.stream.drop_for_not_reading()
            return
        self._room_bytes -= len(frame)
        self._frames.append(frame)
        if not self._has_work.done():
            self._has_work.set_result(None)

    def close(self, goodbye: bytes, refusal: Refusal) -> None:
        self._frames.append(goodbye)
        self.closed.set_result(refusal)
        self.finish()

    def finish(self) -> None:
        self._finished = True
        if not self._has_work.done():
            self._has_work.set_result(None)

    async def write_to(self, context: Context) -> None:
        while self._frames or not self._finished:
            await self._has_work
            self._has_work = self._loop.create_future()
            frames, self._frames = self._frames, []
            for frame in frames:
                await context.write(frame)
                self._room_bytes += len(frame)
            GRPC_FRAMES.sent += len(frames)
