"""Tells players of their entries at once, and followers of a tournament at most once a second."""

import asyncio
from collections.abc import Iterable

from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_proto.v1.tournament_pb2 import Tournament, TournamentEntry
from cardroom_room.players.news import PlayerNews
from cardroom_room.service import Service
from cardroom_room.tournament_news import tournament_subject

EVERY_S = 1.0


class Announcer:
    def __init__(self, service: Service) -> None:
        self._bus = service.bus
        self._news = PlayerNews(service)
        # Each tournament that was announced in the last second, and any change since.
        self._held: dict[str, Tournament | None] = {}

    def entries_changed(self, entries: Iterable[TournamentEntry]) -> None:
        for entry in entries:
            self._news.send([entry.player.player_id], ServerFrame(tournament_entry=entry))

    def tournament_changed(self, view: Tournament) -> None:
        if view.id in self._held:
            self._held[view.id] = view
            return
        frame = ServerFrame(tournament=view)
        self._bus.publish(tournament_subject(view.id), frame.SerializeToString())
        self._held[view.id] = None
        asyncio.get_running_loop().call_later(EVERY_S, self._release, view.id)

    def _release(self, tournament_id: str) -> None:
        if (view := self._held.pop(tournament_id)) is not None:
            self.tournament_changed(view)
