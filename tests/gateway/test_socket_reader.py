"""A busy gateway reads its sockets in rounds, and misses nothing that the event loop would see."""

import asyncio
import socket
import struct
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
import uvloop
from structlog.testing import capture_logs

from cardroom_gateway.routing.links import HostLink
from cardroom_gateway.transport import socket_reader
from cardroom_gateway.transport.socket_reader import SocketReader
from cardroom_proto import encoded
from cardroom_proto.internal.v1.table_host_pb2 import LinkRequest, LinkResponse
from cardroom_proto.v1.play_pb2 import Command
from tests.harness import eventually


class Peer(asyncio.BufferedProtocol):
    """The gateway's end of a connection. `client` is the other."""

    def __init__(self, reader, client):
        self.reader, self.client = reader, client
        self.heard, self.is_lost = b"", False
        self._buffer = bytearray(8)

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _error):
        self.reader.remove(self.transport)
        self.is_lost = True

    def get_buffer(self, _hint):
        return self._buffer

    def buffer_updated(self, size):
        if self._buffer[:size] == b"fault":
            raise KeyError
        self.heard += self._buffer[:size]


def on_uvloop(check):
    """Gives the check a reader and three of its sockets, on the loop that a gateway has."""

    async def run():
        loop, reader, peers = asyncio.get_running_loop(), SocketReader(), []
        with ExitStack() as on_exit, socket.create_server(("127.0.0.1", 0)) as listener:
            for _ in range(3):
                client = on_exit.enter_context(socket.create_connection(listener.getsockname()))
                peers.append(Peer(reader, client))
                transport, _ = await loop.connect_accepted_socket(
                    lambda: peers[-1], listener.accept()[0]
                )
                on_exit.callback(transport.abort)
                reader.add(transport, peers[-1])
            await check(reader, *peers)

    uvloop.run(run())


def test_frames_wait_for_a_round_only_while_there_are_many_sockets(monkeypatch):
    monkeypatch.setattr(socket_reader, "BUSY_SOCKETS", 3)
    monkeypatch.setattr(socket_reader, "READ_EVERY_S", 3_600)

    async def check(reader, first, second, third):
        first.client.send(b"a")
        await eventually(lambda: first.heard)
        second.client.send(b"b")
        for _ in range(10):
            await asyncio.sleep(0)
        assert second.heard == b""
        await eventually(lambda: reader.read() or second.heard == b"b")
        first.client.close()
        await eventually(lambda: reader.read() or first.is_lost)
        third.client.send(b"c")
        await eventually(lambda: third.heard)

    on_uvloop(check)


@pytest.mark.parametrize("busy_sockets", [1, 1_000])
def test_all_that_comes_before_the_end_is_read_unasked(monkeypatch, busy_sockets):
    monkeypatch.setattr(socket_reader, "BUSY_SOCKETS", busy_sockets)

    async def check(_reader, leaving, broken, _):
        leaving.client.send(words := b"more than one buffer can hold")
        leaving.client.close()
        broken.client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        broken.client.close()
        await eventually(lambda: leaving.is_lost and broken.is_lost)
        assert leaving.heard == words

    on_uvloop(check)


def test_a_closing_socket_is_not_read_and_a_fault_ends_only_its_own():
    async def check(reader, closing, faulty, sound):
        closing.client.send(b"late")
        faulty.client.send(b"fault")
        sound.client.send(b"move")
        closing.transport.close()
        with capture_logs() as logs:
            reader.read()
            await eventually(lambda: closing.is_lost and faulty.is_lost and sound.heard)
        assert (closing.heard, sound.is_lost) == (b"", False)
        assert [line["event"] for line in logs] == ["stream_failed"]

    on_uvloop(check)


async def test_a_batch_takes_the_commands_that_were_still_unread_when_it_came_due():
    written, ended = asyncio.Queue(), asyncio.Event()
    unread = [Command(id="unread")]

    def read_clients():
        while unread:
            link.send(encoded.LinkCommand(connection=2), unread.pop())

    async def responses(_call):
        await ended.wait()
        yield LinkResponse()

    service = Mock()
    call = Mock(write=written.put, __aiter__=responses)
    service.channel_to().stream_stream.return_value = Mock(return_value=call)
    link = HostLink(service, "host", lambda: 0, read_clients, Mock(), Mock())
    link.send(encoded.LinkCommand(connection=1), Command(id="read"))
    running = asyncio.create_task(link.run(reconnect=False))
    request = LinkRequest.FromString(await written.get())
    ended.set()
    await running
    assert [entry.command.id for entry in request.commands] == ["read", "unread"]
    assert written.empty()
