"""Whatever goes wrong with one client's stream stays with that stream."""

import asyncio
from unittest.mock import Mock

import pytest
from structlog.testing import capture_logs

from cardroom_gateway.routing import table_router as routing
from cardroom_gateway.routing.table_router import TableRouter
from cardroom_gateway.session.play_stream import PlayStream
from cardroom_gateway.settings import GatewaySettings
from cardroom_gateway.transport.grpc_stream import serve_play
from cardroom_proto.internal.v1.table_host_pb2 import LinkResponse
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Command
from cardroom_room.tables.ids import table_id_for
from tests.harness import eventually


async def test_replies_that_come_after_a_grpc_stream_is_cancelled_are_dropped():
    streams = Mock(settings=Mock(max_unsent_bytes=10))
    streams.release = PlayStream.end
    call = asyncio.create_task(serve_play(streams, Mock(read=asyncio.Event().wait), Mock(), ""))
    await eventually(lambda: streams.admit.called)
    call.cancel()
    await asyncio.wait([call])
    stream, _address = streams.admit.call_args.args
    with capture_logs() as logs:
        for _ in range(3):
            stream.send(bytes(100))
    assert logs == []


def test_a_broken_transport_ends_its_stream_and_raises_nothing():
    services, transport = Mock(), Mock()
    transport.write.side_effect = transport.close.side_effect = services.ended.side_effect = OSError
    stream = PlayStream(services, transport)
    with capture_logs() as logs:
        stream.send(b"a frame")
        stream.say_goodbye(Refusal("UNAVAILABLE", "It has gone already."))
    assert {line["event"] for line in logs} == {"stream_failed"}
    services.ended.assert_called_once_with(stream)
    assert transport.close.call_args.args[1].reason == "INTERNAL"


@pytest.fixture
def table_router():
    service = Mock(spawn=lambda work: work.close())
    hosts = Mock(front_doors={"big_two": "host"}, address_of=lambda _: "host")
    return TableRouter(service, GatewaySettings(), hosts)


async def test_a_fault_in_one_delivery_spares_the_rest_of_the_batch(table_router):
    broken, sound = Mock(send=Mock(side_effect=KeyError)), Mock()
    numbers = [table_router.connect("ann", client).number for client in (broken, sound)]
    response = LinkResponse(connections=numbers, frames=[b"a", b"b"], command_ids=["", ""])
    table_router._deliver(Mock(), response)
    broken.fail.assert_called_once()
    sound.send.assert_called_once_with(b"b")
    sound.fail.assert_not_called()


async def test_a_command_waits_for_a_busy_host_but_not_for_a_silent_or_forgetful_one(
    table_router, monkeypatch
):
    clock, clients = Mock(), [Mock() for _ in range(5)]
    monkeypatch.setattr(routing, "monotonic", clock)
    watch = Command(id="w", table_id=table_id_for("big_two", "a"), watch=Command.Watch())
    connections = [table_router.connect("ann", client) for client in clients]
    for clock.return_value, connection in enumerate(connections, start=100):
        table_router.submit(connection, watch)

    def refused_at(now_s, answered=None):
        clock.return_value = now_s
        if answered is not None:
            number = connections[answered].number
            response = LinkResponse(connections=[number], frames=[b"a"], command_ids=["w"])
            table_router._deliver(table_router._links["host"], response)
        for connection in connections:
            table_router._expire(connection, now_s)
        return [index for index, client in enumerate(clients) if client.refuse.called]

    assert not table_router.is_behind()
    assert refused_at(120, answered=0) == []
    assert table_router.is_behind()
    assert refused_at(124, answered=2) == [1]
    assert refused_at(128) == [1]
    assert refused_at(130) == [1, 3, 4]
    assert not table_router.is_behind()
