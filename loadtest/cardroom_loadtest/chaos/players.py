"""Parties of SDK players who find a table, play a few hands, leave, and find another.

Others enter one tournament after another.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import aclosing, contextmanager
from functools import partial
from itertools import cycle, product
from typing import Self

from cardroom_client import Client, DealNotVerified, Endpoints, Refusal, TableHandle, Transport
from cardroom_loadtest.chaos.history import Guest, History
from cardroom_loadtest.chaos.sitting import ENTRANTS, Behaviour, Sitting, TournamentSitting
from cardroom_loadtest.tournaments import Organiser, is_knockout, short_terms
from cardroom_proto.reasons import Reason
from cardroom_proto.v1.tournament_pb2 import TOURNAMENT_STATUS_OPEN
from cardroom_room.settings import Settings

PARTY_SIZE = 3  # bots have the other chairs
FIELD_SIZE = 7  # a tournament then has two tables, and pays two places
PATIENCE_S = 60.0

# A player outwaits any run of faults, so that a call's outcome is always known.
_CALL_DEADLINE_S = 600.0
_AFTER_REFUSAL_S = 0.5
_ADDED_PRIZE_CENTS = 333
_TRANSPORTS: tuple[Transport, ...] = ("ws", "grpc")
# What a player can be told when nothing is wrong, or when an outage has kept them away.
_ORDINARY_REASONS = frozenset(
    {
        Reason.TABLE_CLOSED,
        Reason.TABLE_NOT_FOUND,
        Reason.INSUFFICIENT_CHIPS,
        Reason.NO_MATCH,
        Reason.PLAYER_ABSENT,
    }
)


async def open_series(settings: Settings, games: Sequence[str]) -> dict[str, str]:
    """Opens a sit-and-go of each game, and returns its series' id by game."""
    series = {}
    async with Organiser(settings, PATIENCE_S) as organiser:
        for game in games:
            terms = short_terms(game, FIELD_SIZE, round_count=2, stack_stakes=4, level_seconds=2)
            terms.added_cents = _ADDED_PRIZE_CENTS
            series[game] = (await organiser.schedule(terms)).series_id
    return series


class Players:
    """Plays from the start of its `async with` block until `finish`, or the block's end."""

    def __init__(
        self,
        gateways: Sequence[Endpoints],
        games: Sequence[str],
        parties: int,
        seed: int,
        behaviour: Behaviour | None = None,
        series: Mapping[str, str] | None = None,
    ) -> None:
        self.history = History()
        self._routes = cycle(product(_TRANSPORTS, gateways))
        self._games = [games[number % len(games)] for number in range(parties)]
        self._series = series or {}
        self._seed = seed
        self._behaviour = behaviour or Behaviour()
        self._finishing = asyncio.Event()
        self._clients: set[Client] = set()
        # Where each player is, or what they wait for, and how to ask what they see.
        self._places: list[tuple[str, Callable[[], str]]] = []
        self._parties: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        for number, game in enumerate(self._games):
            rng = random.Random(f"{self._seed} {number}")
            self._parties.append(asyncio.create_task(self._party(game, rng)))
        knockouts = [game for game in self._series if is_knockout(game)]
        for games in filter(None, (knockouts, sorted(self._series.keys() - knockouts))):
            rng = random.Random(f"{self._seed} {games}")
            self._parties.append(
                asyncio.create_task(self._field(rng.sample(games, len(games)), rng))
            )
        return self

    async def __aexit__(self, *_exception: object) -> None:
        for party in self._parties:
            party.cancel()
        await asyncio.wait(self._parties)
        await asyncio.gather(*(client.close() for client in self._clients))

    async def until_playing(self) -> bool:
        """Wait for play at as many tables as there are parties. False if patience runs out."""
        return await self._while_progressing(
            lambda: len(self.history.pauses_s) >= len(self._parties)
        )

    async def finish(self) -> None:
        """Let everyone see a hand to its end, and leave. Where they can't, the history says so."""
        self._finishing.set()
        await self._while_progressing(lambda: all(party.done() for party in self._parties))
        self.history.stuck |= {place: describe() for place, describe in self._places}

    async def _while_progressing(self, is_done: Callable[[], bool]) -> bool:
        history = self.history
        history.last_progress_s = time.monotonic()
        while True:
            for party in filter(asyncio.Task.done, self._parties):
                party.result()
            if is_done() or time.monotonic() - history.last_progress_s > PATIENCE_S:
                return is_done()
            await asyncio.sleep(0.1)

    async def _party(self, game: str, rng: random.Random) -> None:
        party = list(await asyncio.gather(*(self._sign_up(game) for _ in range(PARTY_SIZE))))
        while not self._finishing.is_set():
            if rng.random() < self._behaviour.quick_play_chance:
                await self._play_quick(party, game, rng)
            else:
                await self._play_at_own_table(party, game, rng)
            if rng.random() < self._behaviour.newcomer_chance:
                self._clients.remove(oldest := party.pop(0))
                await oldest.close()
                party.append(await self._sign_up(game))

    async def _field(self, games: Sequence[str], rng: random.Random) -> None:
        """Plays at least one tournament, each with new guests."""
        for game in cycle(games):
            field = await asyncio.gather(*(self._sign_up(game) for _ in range(FIELD_SIZE)))
            with self._at(f"entering a tournament of {game}"):
                tournament_id = await self._open_tournament(field[0], game)
                self.history.entrants[tournament_id] = {client.player_id for client in field}
                await field[0].tournaments.enter(tournament_id)
                await field[0].tournaments.withdraw(tournament_id)
            await asyncio.gather(*(self._entry(client, tournament_id, rng) for client in field))
            self._clients.difference_update(field)
            await asyncio.gather(*(client.close() for client in field))
            if self._finishing.is_set():
                return

    async def _open_tournament(self, client: Client, game: str) -> str:
        while True:
            async for listing in client.tournaments.listings(game):
                found = listing.tournament
                if (found.series_id, found.status) == (self._series[game], TOURNAMENT_STATUS_OPEN):
                    return found.id
            await asyncio.sleep(_AFTER_REFUSAL_S)

    async def _entry(self, client: Client, tournament_id: str, rng: random.Random) -> None:
        history, place = self.history, f"tournament {tournament_id}"
        try:
            with self._at(place, lambda: f"{client.player_id} has not been placed"):
                await client.tournaments.enter(tournament_id)
                async with aclosing(client.tournaments.tables(tournament_id)) as tables:
                    async for table in tables:
                        sitting = TournamentSitting(
                            table, client.player_id, history, ENTRANTS, rng, self._finishing
                        )
                        with self._at(table.id, sitting.describe):
                            await sitting.run()
        except DealNotVerified as error:
            history.unverified_deals.append(f"A deal in {place} failed its check: {error}")
        except Refusal as refusal:
            history.unexpected_refusals.append(f"In {place}, a player was told {refusal}")

    async def _sign_up(self, game: str) -> Client:
        transport, gateway = next(self._routes)
        client = Client(gateway, transport=transport, deadline_s=_CALL_DEADLINE_S)
        self._clients.add(client)
        with self._at("signing up"):
            await client.connect()
        self.history.guests[client.player_id] = Guest(client.device_key, game)
        return client

    async def _play_quick(self, party: list[Client], game: str, rng: random.Random) -> None:
        async with asyncio.TaskGroup() as sittings:
            for client in party:
                sit = partial(client.matchmaking.find_table, game)
                sittings.create_task(self._sitting(client, f"the queue for {game}", sit, rng))

    async def _play_at_own_table(self, party: list[Client], game: str, rng: random.Random) -> None:
        founder, *friends = party
        async with asyncio.TaskGroup() as sittings:

            async def found() -> TableHandle:
                table = await founder.lobby.create_table(game, fill_with_bots=True)
                for friend in friends:
                    join = partial(friend.lobby.join, table.id)
                    sittings.create_task(self._sitting(friend, table.id, join, rng))
                return table

            await self._sitting(founder, f"opening a table of {game}", found, rng)

    async def _sitting(
        self,
        client: Client,
        place: str,
        sit: Callable[[], Awaitable[TableHandle]],
        rng: random.Random,
    ) -> None:
        try:
            with self._at(place):
                table = await sit()
            sitting = Sitting(
                table, client.player_id, self.history, self._behaviour, rng, self._finishing
            )
            with self._at(place := table.id, sitting.describe):
                await sitting.run()
        except DealNotVerified as error:
            self.history.unverified_deals.append(f"A deal at {place} failed its check: {error}")
            await client.lobby.leave(place)
        except Refusal as refusal:
            if refusal.reason not in _ORDINARY_REASONS:
                self.history.unexpected_refusals.append(f"At {place}, a player was told {refusal}")
            await asyncio.sleep(_AFTER_REFUSAL_S)

    @contextmanager
    def _at(self, place: str, describe: Callable[[], str] = lambda: "no answer") -> Iterator[None]:
        self._places.append((place, describe))
        try:
            yield
        finally:
            self._places.remove((place, describe))
