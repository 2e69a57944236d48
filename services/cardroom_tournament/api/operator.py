"""`TournamentOperatorService`."""

from collections.abc import Sequence

from cardroom_games import registry
from cardroom_proto.operator.v1 import tournament_pb2 as pb
from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_OPERATOR, Tournament
from cardroom_room.players.ids import LOAD_TEST_REALM, ORDINARY_REALM
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key
from cardroom_runtime.sql.database import Database
from cardroom_tournament.api.reads import Reads, page_size
from cardroom_tournament.director import Director
from cardroom_tournament.domain import inputs
from cardroom_tournament.store import oversight, queries


class OperatorApi:
    def __init__(
        self, database: Database, director: Director, reads: Reads, games: Sequence[str]
    ) -> None:
        self._database = database
        self._director = director
        self._reads = reads
        self._knockout_games = [game for game in games if registry.get(game).stack_limits]
        self._rounds_games = [game for game in games if game not in self._knockout_games]

    async def list_all_tournaments(
        self, request: pb.ListAllTournamentsRequest, _caller: Caller
    ) -> pb.ListAllTournamentsResponse:
        listings, token = await self._reads.page(
            request.game, request.page_size, request.page_token, ended=request.ended
        )
        return pb.ListAllTournamentsResponse(
            tournaments=[listing.tournament for listing in listings],
            next_page_token=token,
            knockout_games=self._knockout_games,
            rounds_games=self._rounds_games,
        )

    async def inspect_tournament(
        self, request: pb.InspectTournamentRequest, _caller: Caller
    ) -> pb.InspectTournamentResponse:
        tournament_id = check_key("tournament_id", request.tournament_id)
        response = await self._database.read(lambda sql: oversight.inspect(sql, tournament_id))
        entries, response.next_page_token = await self._reads.standings(
            tournament_id, request.page_size, request.page_token
        )
        response.entries.extend(entries)
        return response

    async def export_tournaments(
        self, request: pb.ExportTournamentsRequest, _caller: Caller
    ) -> pb.ExportTournamentsResponse:
        player_id, size = check_key("player_id", request.player_id), page_size(request.page_size)
        listings, token = await self._database.read(
            lambda sql: queries.entered_or_made(sql, player_id, size, request.page_token)
        )
        return pb.ExportTournamentsResponse(listings=listings, next_page_token=token)

    async def schedule_tournament(
        self, request: pb.ScheduleTournamentRequest, _caller: Caller
    ) -> pb.ScheduleTournamentResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        realm = LOAD_TEST_REALM if request.load_test else ORDINARY_REALM
        tournament_id = await self._director.define(request.terms, key, realm=realm)
        return pb.ScheduleTournamentResponse(tournament=await self._get(tournament_id))

    async def end_series(
        self, request: pb.EndSeriesRequest, _caller: Caller
    ) -> pb.EndSeriesResponse:
        await self._director.end_series(check_key("tournament_id", request.tournament_id))
        return pb.EndSeriesResponse(tournament=await self._get(request.tournament_id))

    async def pause_tournament(
        self, request: pb.PauseTournamentRequest, _caller: Caller
    ) -> pb.PauseTournamentResponse:
        paused = await self._apply(request.tournament_id, inputs.SetPaused(paused=True))
        return pb.PauseTournamentResponse(tournament=paused)

    async def resume_tournament(
        self, request: pb.ResumeTournamentRequest, _caller: Caller
    ) -> pb.ResumeTournamentResponse:
        resumed = await self._apply(request.tournament_id, inputs.SetPaused(paused=False))
        return pb.ResumeTournamentResponse(tournament=resumed)

    async def cancel_tournament(
        self, request: pb.CancelTournamentRequest, _caller: Caller
    ) -> pb.CancelTournamentResponse:
        cancelled = await self._apply(request.tournament_id, inputs.Cancel(CANCEL_CAUSE_OPERATOR))
        return pb.CancelTournamentResponse(tournament=cancelled)

    async def disqualify_entrant(
        self, request: pb.DisqualifyEntrantRequest, _caller: Caller
    ) -> pb.DisqualifyEntrantResponse:
        order = inputs.Disqualify(check_key("player_id", request.player_id))
        changed = await self._apply(request.tournament_id, order)
        return pb.DisqualifyEntrantResponse(tournament=changed)

    async def _apply(self, tournament_id: str, input: inputs.Input) -> Tournament:
        await self._director.apply(check_key("tournament_id", tournament_id), input)
        return await self._get(tournament_id)

    async def _get(self, tournament_id: str) -> Tournament:
        return (await self._reads.get(tournament_id)).tournament
