"""Passes a tournament's changes on to the streams that follow it."""

from collections.abc import Sequence

from nats.aio.msg import Msg

from cardroom_gateway.session.paced_queue import PacedQueue
from cardroom_gateway.session.play_stream import PlayStream
from cardroom_proto.refusals import invalid
from cardroom_room.service import Service
from cardroom_room.text.fields import check_key
from cardroom_room.tournament_news import EVERY_TOURNAMENT_SUBJECT

MAX_FOLLOWED = 20


class TournamentFollowers:
    def __init__(self, service: Service) -> None:
        self._followed: dict[PlayStream, set[str]] = {}
        self._followers: dict[str, set[PlayStream]] = {}
        self._latest: dict[str, bytes] = {}  # so a stream that is behind skips to the newest
        self._to_tell = PacedQueue(self._tell, batch_bound=100, pause_s=0.05)
        service.spawn(service.bus.subscribe(EVERY_TOURNAMENT_SUBJECT, self._receive))
        service.spawn(self._to_tell.run())

    def follow(self, stream: PlayStream, ids: Sequence[str]) -> None:
        if len(ids) > MAX_FOLLOWED:
            raise invalid("tournament_ids", f"may have at most {MAX_FOLLOWED} entries")
        wanted = {check_key("tournament_ids", each) for each in ids}
        for dropped in self._followed.pop(stream, set()) - wanted:
            self._followers[dropped].remove(stream)
            if not self._followers[dropped]:
                del self._followers[dropped]
                self._latest.pop(dropped, None)
        for each in wanted:
            self._followers.setdefault(each, set()).add(stream)
        if wanted:
            self._followed[stream] = wanted

    async def _receive(self, message: Msg) -> None:
        tournament_id = message.subject.rpartition(".")[2]
        if followers := self._followers.get(tournament_id):
            self._latest[tournament_id] = message.data
            self._to_tell.add((stream, tournament_id) for stream in followers)

    async def _tell(self, due: list[tuple[PlayStream, str]]) -> None:
        for stream, tournament_id in due:
            if tournament_id in self._followed.get(stream, ()) and tournament_id in self._latest:
                stream.send(self._latest[tournament_id])
