"""The play stream over gRPC."""

import asyncio
from collections import deque

import grpc

from cardroom_gateway.play_stream import PlayStream
from cardroom_gateway.sessions import bearer_token
from cardroom_gateway.streams import Streams
from cardroom_proto.refusals import Refusal
from cardroom_runtime.rpc_server import Context, headers_of

FAREWELL_S = 1.0


async def serve_play(streams: Streams, context: Context) -> None:
    transport = _GrpcTransport()
    stream = streams.open(transport, bearer_token(headers_of(context)))
    reader = asyncio.create_task(_read(context, stream))
    writer = asyncio.create_task(transport.write_to(context))
    try:
        await asyncio.wait((reader, writer, transport.closed), return_when=asyncio.FIRST_COMPLETED)
        stream.end()
        transport.finish()
        await asyncio.wait((writer,), timeout=FAREWELL_S)
    finally:
        stream.end()
        reader.cancel()
        writer.cancel()
        # Reading or writing a broken stream raises, which is just another way to end.
        await asyncio.gather(reader, writer, return_exceptions=True)
    if transport.closed.done():
        raise transport.closed.result()


async def _read(context: Context, stream: PlayStream) -> None:
    while (data := await context.read()) is not grpc.aio.EOF:
        stream.receive(data)


class _GrpcTransport:
    def __init__(self) -> None:
        self.closed: asyncio.Future[Refusal] = asyncio.get_running_loop().create_future()
        self._frames: deque[bytes] = deque()
        self._unsent_bytes = 0
        self._has_work = asyncio.Event()
        self._finished = False

    def write(self, frame: bytes) -> None:
        self._frames.append(frame)
        self._unsent_bytes += len(frame)
        self._has_work.set()

    def unsent_bytes(self) -> int:
        return self._unsent_bytes

    def close(self, refusal: Refusal) -> None:
        self.closed.set_result(refusal)

    def finish(self) -> None:
        self._finished = True
        self._has_work.set()

    async def write_to(self, context: Context) -> None:
        while self._frames or not self._finished:
            await self._has_work.wait()
            while self._frames:
                frame = self._frames.popleft()
                await context.write(frame)
                self._unsent_bytes -= len(frame)
            self._has_work.clear()
