"""Keeps the tournaments' gauges true. While none is under way, it reads only after a change."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from prometheus_client import Gauge

from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_room.service import Service
from cardroom_room.tournament_news import EVERY_TOURNAMENT_SUBJECT
from cardroom_runtime.sql.database import Database
from cardroom_tournament.director import Director
from cardroom_tournament.store.oversight import WAITS, Census, take_census

SHORTEST_SLEEP_S = 5.0

_STATUSES = {
    "open": pb.TOURNAMENT_STATUS_OPEN,
    "running": pb.TOURNAMENT_STATUS_RUNNING,
    "paused": pb.TOURNAMENT_STATUS_PAUSED,
}
_TOURNAMENTS = Gauge("cardroom_tournaments", "Tournaments that have not ended.", ["game", "status"])
_PLAYERS = Gauge("cardroom_tournament_players", "Entrants who are still in.", ["game"])
_WAIT = Gauge(
    "cardroom_tournament_wait_seconds",
    "The longest that any tournament has now been waiting.",
    ["game", "waiting_for"],
)


async def show_forever(
    service: Service, database: Database, director: Director, games: Sequence[str]
) -> None:
    has_changed = asyncio.Event()
    director.on_change.append(lambda _change: has_changed.set())

    async def hear(_message: object) -> None:
        has_changed.set()

    if database.path is None:  # there may be other replicas
        service.spawn(service.bus.subscribe(EVERY_TOURNAMENT_SUBJECT, hear))
    while True:
        has_changed.clear()
        due_in_ms: int | None = 0
        with suppress(Refusal):
            census = await database.read(take_census)
            _show(census, games)
            due_in_ms = census.next_due_in_ms
        with suppress(TimeoutError):
            async with asyncio.timeout(None if due_in_ms is None else due_in_ms / 1000):
                await has_changed.wait()
        await asyncio.sleep(SHORTEST_SLEEP_S)


def _show(census: Census, games: Sequence[str]) -> None:
    for game in games:
        _PLAYERS.labels(game).set(census.player_counts[game])
        for name, status in _STATUSES.items():
            _TOURNAMENTS.labels(game, name).set(census.counts[game, status])
        for wait in WAITS:
            _WAIT.labels(game, wait).set(census.longest_waits_ms[game, wait] / 1000)
