"""Tournaments as they change, read again whenever a change may have been missed."""

from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable

from cardroom_client.stream.play_stream import PlayStream
from cardroom_proto.v1.play_pb2 import ClientFrame
from cardroom_proto.v1.tournament_pb2 import (
    TOURNAMENT_STATUS_CANCELLED,
    TOURNAMENT_STATUS_FINISHED,
    FollowTournaments,
    Tournament,
)


class TournamentFeed:
    def __init__(self, stream: PlayStream, get: Callable[[str], Awaitable[Tournament]]) -> None:
        self._stream = stream
        self._get = get
        self._followers: Counter[str] = Counter()  # the stream has one choice of ids for all

    async def follow(self, tournament_id: str) -> AsyncGenerator[Tournament, None]:
        revision = -1
        self._followers += Counter([tournament_id])
        try:
            async for frame in self._stream.news("tournament"):
                tournament = frame.tournament if frame else await self._catch_up(tournament_id)
                if tournament.id != tournament_id or tournament.revision <= revision:
                    continue
                revision = tournament.revision
                yield tournament
                if tournament.status in (TOURNAMENT_STATUS_FINISHED, TOURNAMENT_STATUS_CANCELLED):
                    return
        finally:
            self._followers -= Counter([tournament_id])
            self._announce()

    async def _catch_up(self, tournament_id: str) -> Tournament:
        self._announce()
        await self._stream.ping()  # so that the feed has begun before the tournament is read
        return await self._get(tournament_id)

    def _announce(self) -> None:
        followed = FollowTournaments(tournament_ids=self._followers)
        self._stream.send_frame(ClientFrame(follow_tournaments=followed))
