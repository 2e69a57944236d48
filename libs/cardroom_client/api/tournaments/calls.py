"""Finding, entering and playing tournaments."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import Any

from cardroom_client.api.tournaments.feed import TournamentFeed
from cardroom_client.api.tournaments.seating import Seating
from cardroom_client.rpc.retries import new_key
from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_client.table.handle import Strategy, TableHandle
from cardroom_client.table.router import TableRouter
from cardroom_proto.paging import paged
from cardroom_proto.v1 import tournament_pb2
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.tournament_pb2 import (
    ENTRY_STATUS_REFUNDED,
    Tournament,
    TournamentEntry,
    TournamentListing,
    TournamentTerms,
)


class Tournaments:
    def __init__(self, stubs: Stubs, stream: PlayStream, tables: TableRouter) -> None:
        self._stub = stubs.tournament
        self._stream = stream
        self._tables = tables
        self._feed = TournamentFeed(stream, self.get)

    def listings(
        self, game: str = "", *, ended: bool = False, page_size: int = 0
    ) -> AsyncIterator[TournamentListing]:
        """Those that are open or under way, or else those that have ended, with your entries."""
        request = tournament_pb2.ListTournamentsRequest(game=game, ended=ended, page_size=page_size)
        return paged(self._stub.ListTournaments, request, lambda page: page.listings)

    async def get(self, tournament_id: str) -> Tournament:
        return (await self._get(tournament_id)).tournament

    async def entry(self, tournament_id: str) -> TournamentEntry | None:
        """Your part in a tournament, if you have entered it."""
        response = await self._get(tournament_id)
        return response.entry if response.HasField("entry") else None

    async def my_entries(self) -> list[TournamentListing]:
        """The tournaments that you have entered, and that have not ended."""
        return list(
            (await self._stub.ListMyEntries(tournament_pb2.ListMyEntriesRequest())).listings
        )

    async def enter(self, tournament_id: str) -> TournamentEntry:
        """Pay the fee and enter. It opens the play stream first, as play may start at once."""
        await self._tables.prepare()
        request = tournament_pb2.EnterTournamentRequest(tournament_id=tournament_id)
        return (await self._stub.EnterTournament(request)).entry

    async def withdraw(self, tournament_id: str) -> Tournament:
        """Take your entry back before the start, and have the fee returned."""
        request = tournament_pb2.WithdrawFromTournamentRequest(tournament_id=tournament_id)
        return (await self._stub.WithdrawFromTournament(request)).tournament

    async def create(
        self, game: str, *, idempotency_key: str | None = None, **terms: Any
    ) -> Tournament:
        """Make a private tournament from the fields of `TournamentTerms`. It doesn't enter you.

        Its id is the invitation.
        """
        request = tournament_pb2.CreateTournamentRequest(
            idempotency_key=idempotency_key or new_key(), terms=TournamentTerms(game=game, **terms)
        )
        return (await self._stub.CreateTournament(request)).tournament

    async def cancel(self, tournament_id: str) -> Tournament:
        """Call off a private tournament that you made, before it starts."""
        request = tournament_pb2.CancelTournamentRequest(tournament_id=tournament_id)
        return (await self._stub.CancelTournament(request)).tournament

    def standings(
        self, tournament_id: str, limit: int | None = None, *, page_size: int = 0
    ) -> AsyncIterator[TournamentEntry]:
        """The entrants, the best placed first. Watch any of their tables with `Client.watch`."""
        request = tournament_pb2.ListStandingsRequest(
            tournament_id=tournament_id, page_size=page_size
        )
        return paged(self._stub.ListStandings, request, lambda page: page.entries, limit)

    def results(self, player_id: str, *, page_size: int = 0) -> AsyncIterator[TournamentListing]:
        """A player's places in tournaments that have ended, newest first."""
        request = tournament_pb2.ListTournamentResultsRequest(
            player_id=player_id, page_size=page_size
        )
        return paged(self._stub.ListTournamentResults, request, lambda page: page.results)

    def follow(self, tournament_id: str) -> AsyncGenerator[Tournament, None]:
        """The tournament now, and then as it or its standings change, until it has ended."""
        return self._feed.follow(tournament_id)

    def tables(self, tournament_id: str) -> AsyncGenerator[TableHandle, None]:
        """Each table at which you are seated, from the start until you are out or it has ended.

        A table is unwatched when you are moved on, which ends its `play_hands`.
        """
        read = partial(self.entry, tournament_id)
        return Seating(self._stream, self._tables, read).tables()

    async def play(
        self,
        tournament_id: str,
        choose: Strategy,
        *,
        on_result: Callable[[HandResult], object] = lambda _: None,
    ) -> TournamentEntry:
        """Play a tournament that you have entered, at table after table, and return your entry.

        If you are knocked out it returns at once, and prizes are paid only at the end.
        """
        async with aclosing(self.tables(tournament_id)) as tables:
            async for table in tables:
                async for result in table.play_hands(choose):
                    on_result(result)
        withdrawn = TournamentEntry(tournament_id=tournament_id, status=ENTRY_STATUS_REFUNDED)
        return await self.entry(tournament_id) or withdrawn

    async def _get(self, tournament_id: str) -> tournament_pb2.GetTournamentResponse:
        request = tournament_pb2.GetTournamentRequest(tournament_id=tournament_id)
        return await self._stub.GetTournament(request)
