"""Receives the news of the players who are connected here. See `cardroom_room.players.news`."""

import time
from collections.abc import Callable

from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from cardroom_gateway.session.paced_queue import PacedQueue
from cardroom_gateway.session.play_stream import PlayStream
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import CatchUp, ServerFrame
from cardroom_room.players.ids import ORDINARY_REALM, realm_of
from cardroom_room.players.news import EVERYONE, LOSS_SUBJECT, news_subject
from cardroom_room.service import Service

# With NATS down, reading again is the only way in which clients learn anything.
OUTAGE_CATCH_UP_EVERY_S = 10.0

_CATCH_UP = ServerFrame(catch_up=CatchUp()).SerializeToString()


class News:
    def __init__(self, service: Service, is_busy: Callable[[], bool]) -> None:
        self._bus = service.bus
        self._readers: dict[str, list[PlayStream]] = {}  # by player
        self._subscriptions: dict[str, Subscription] = {}  # by player, on the present connection
        self._new_readers: set[PlayStream] = set()  # whose subscription is not yet confirmed
        self._to_subscribe = PacedQueue(
            self._subscribe, batch_bound=200, pause_s=0.2, is_busy=is_busy
        )
        # Slower, since each client then makes several calls.
        self._to_catch_up = PacedQueue(
            self._catch_up, batch_bound=10, pause_s=0.05, is_busy=is_busy
        )
        self._to_tell = PacedQueue(self._tell, batch_bound=100, pause_s=0.02)
        self._last_served_s = time.monotonic()
        self._bus.on_connect.append(self._start_over)
        service.each_tick.append(self._serve_outage)
        service.spawn(self._bus.subscribe(LOSS_SUBJECT, self._hear_of_loss))
        service.spawn(self._bus.subscribe(news_subject(EVERYONE), self._receive_for_everyone))
        service.spawn(self._to_tell.run())
        service.spawn(self._to_subscribe.run())
        service.spawn(self._to_catch_up.run())

    def __contains__(self, stream: PlayStream) -> bool:
        return stream in self._readers.get(stream.player_id, ())

    def add(self, stream: PlayStream) -> None:
        self._readers.setdefault(stream.player_id, []).append(stream)
        self._new_readers.add(stream)
        self._to_subscribe.add([stream.player_id])

    def remove(self, stream: PlayStream) -> None:
        readers = self._readers[stream.player_id]
        readers.remove(stream)
        self._new_readers.discard(stream)
        if not readers:
            del self._readers[stream.player_id]
            self._to_subscribe.add([stream.player_id])

    def _start_over(self) -> None:
        self._subscriptions = {}
        self._new_readers.update(*self._readers.values())
        self._to_subscribe.add(self._readers)

    async def _subscribe(self, player_ids: list[str]) -> None:
        """Or unsubscribe, for those who have gone."""
        subscriptions = self._subscriptions
        readers = [stream for each in player_ids for stream in self._readers.get(each, ())]
        try:
            async with self._bus.confirmed() as nats:
                for player_id in player_ids:
                    if player_id not in self._readers:
                        if subscription := subscriptions.pop(player_id, None):
                            await subscription.unsubscribe()
                    elif player_id not in subscriptions:
                        subject = news_subject(player_id)
                        subscriptions[player_id] = await nats.subscribe(subject, cb=self._receive)
        except Refusal:
            if self._bus.is_connected:  # otherwise the next connection starts over
                raise
        for stream in self._new_readers.intersection(readers):
            self._new_readers.remove(stream)
            self._to_catch_up.add_first(stream)

    async def _receive(self, message: Msg) -> None:
        player_id = message.subject.rpartition(".")[2]
        for stream in list(self._readers.get(player_id, ())):  # a copy, as sending may end a stream
            stream.send(message.data)

    async def _receive_for_everyone(self, message: Msg) -> None:
        for player_id, readers in self._readers.items():
            if realm_of(player_id) == ORDINARY_REALM:
                self._to_tell.add((stream, message.data) for stream in readers)

    async def _tell(self, frames: list[tuple[PlayStream, bytes]]) -> None:
        for stream, data in frames:
            stream.send(data)

    async def _hear_of_loss(self, _: Msg) -> None:
        self._catch_all_up()

    def _serve_outage(self) -> None:
        now_s = time.monotonic()
        if self._bus.is_connected:
            self._last_served_s = now_s
        elif now_s - self._last_served_s >= OUTAGE_CATCH_UP_EVERY_S:
            self._last_served_s = now_s
            self._catch_all_up()

    def _catch_all_up(self) -> None:
        for readers in self._readers.values():
            self._to_catch_up.add(stream for stream in readers if stream not in self._new_readers)

    async def _catch_up(self, streams: list[PlayStream]) -> None:
        for stream in streams:
            stream.send(_CATCH_UP)
