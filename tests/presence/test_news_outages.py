"""News that may have been lost is always followed by a call to catch up."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import Mock

import pytest

from cardroom_gateway.session import news as gateway_news
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Pong, ServerFrame
from cardroom_room.players import news as player_news
from cardroom_room.players.news import LOSS_SUBJECT, PlayerNews
from tests.harness import eventually

FRAME = ServerFrame(pong=Pong())


class Bus:
    def __init__(self):
        self.is_connected, self.on_connect, self.subjects, self.failures = True, [], [], 0

    async def wait_until_connected(self): ...
    async def subscribe(self, *_): ...

    async def publish(self, subject, _data):
        self.subjects.append(subject)

    @asynccontextmanager
    async def confirmed(self):
        if not self.is_connected:
            self.failures += 1
            raise Refusal("UNAVAILABLE", "NATS is not answering.")
        yield self


@pytest.fixture
async def service():
    tasks = []
    yield Mock(bus=Bus(), each_tick=[], spawn=lambda work: tasks.append(asyncio.create_task(work)))
    for task in tasks:
        task.cancel()


async def test_a_sender_owns_up_to_what_it_could_not_send_or_keep(service, monkeypatch):
    monkeypatch.setattr(player_news, "RETRY_S", 0.01)
    bus, news = service.bus, PlayerNews(service)
    await eventually(lambda: bus.subjects == [LOSS_SUBJECT])
    bus.is_connected = False
    news.send(["ann"], FRAME)
    await eventually(lambda: bus.failures)
    bus.is_connected = True
    await eventually(lambda: bus.subjects == [LOSS_SUBJECT] * 2)
    news.send(["ann"] * (player_news.WAITING_BOUND + 1), FRAME)
    await eventually(lambda: bus.subjects == [LOSS_SUBJECT] * 3)


async def test_with_nats_down_a_client_is_told_to_read_at_once_and_then_again(service, monkeypatch):
    monkeypatch.setattr(gateway_news, "OUTAGE_CATCH_UP_EVERY_S", 0)
    service.bus.is_connected = False
    stream = Mock(player_id="ann")
    gateway_news.News(service, lambda: False).add(stream)
    await eventually(lambda: stream.send.call_count == 1)
    for tick in service.each_tick:
        tick()
    await eventually(lambda: stream.send.call_count == 2)
    assert ServerFrame.FromString(*stream.send.call_args.args).HasField("catch_up")
