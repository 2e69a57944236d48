"""Tells the matchmaker which waiting players are connected here."""

import asyncio
from contextlib import suppress

from cardroom_gateway.session.streams import Streams
from cardroom_proto.internal.v1.matchmaking_pb2 import ReportPresenceRequest
from cardroom_proto.internal.v1.matchmaking_pb2_grpc import PresenceServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_runtime.batcher import BatchWindow

REPORT_EVERY_S = 1.0
WINDOW_S = 0.2  # each report costs the matchmaker a synced write


class WaitingPlayers:
    def __init__(self, service: Service, streams: Streams) -> None:
        self._matchmaker = PresenceServiceStub(service.channel("matchmaking"))
        self._connected = streams.by_player
        self._waiting: set[str] = set()
        self._reported: set[str] = set()  # as present, and not since as gone
        self._is_resting = False  # nobody is connected, so `_waiting` is not kept up
        self._window = BatchWindow(WINDOW_S, load=lambda: 1)
        streams.on_player_change.append(self._changed)
        service.spawn(self._run())

    def now_waiting(self, player_id: str) -> None:
        if player_id in self._connected:
            self._waiting.add(player_id)
            self._window.add()

    def _changed(self, player_id: str) -> None:
        if self._is_resting or player_id in self._waiting:
            self._window.add()

    async def _run(self) -> None:
        while True:
            with suppress(Refusal):
                await self._report()
            self._is_resting = not (self._connected or self._reported)
            with suppress(TimeoutError):
                async with asyncio.timeout(None if self._is_resting else REPORT_EVERY_S):
                    await self._window.due()

    async def _report(self) -> None:
        known = set(self._waiting)
        present = known & self._connected.keys()
        request = ReportPresenceRequest(present_ids=present, gone_ids=self._reported - present)
        self._reported |= present  # it may be heard even if the reply is lost
        response = await self._matchmaker.ReportPresence(request)
        self._waiting = set(response.waiting_ids) | (self._waiting - known)
        self._reported = present & self._waiting
        if self._waiting & self._connected.keys() != self._reported:
            self._window.add()
