"""`cardroom.v1.TournamentService`."""

from cardroom_proto.internal.v1.accounts_pb2 import GetProfilesRequest
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_room.players.guests import practice_only
from cardroom_room.players.ids import realm_of
from cardroom_room.rpc.callers import Caller
from cardroom_room.service import Service
from cardroom_room.text.fields import check_key, one_line
from cardroom_room.text.word_lists import WordList
from cardroom_runtime.sql.database import Database
from cardroom_tournament.api.reads import Reads, page_size
from cardroom_tournament.director import Director
from cardroom_tournament.domain import inputs
from cardroom_tournament.domain.terms import MAX_NAME_CHARACTERS
from cardroom_tournament.store import queries


class TournamentApi:
    def __init__(
        self, service: Service, database: Database, director: Director, reads: Reads
    ) -> None:
        self._database = database
        self._director = director
        self._reads = reads
        self._directory = PlayerDirectoryServiceStub(service.channel("accounts"))
        self._blocked = WordList(service.settings.blocked_words, service.settings.allowed_words)

    async def list_tournaments(
        self, request: pb.ListTournamentsRequest, caller: Caller
    ) -> pb.ListTournamentsResponse:
        listings, token = await self._reads.page(
            request.game,
            request.page_size,
            request.page_token,
            caller.player_id,
            ended=request.ended,
        )
        return pb.ListTournamentsResponse(listings=listings, next_page_token=token)

    async def get_tournament(
        self, request: pb.GetTournamentRequest, caller: Caller
    ) -> pb.GetTournamentResponse:
        listing = await self._reads.get(request.tournament_id, caller.player_id)
        return pb.GetTournamentResponse(tournament=listing.tournament, entry=_entry(listing))

    async def enter_tournament(
        self, request: pb.EnterTournamentRequest, caller: Caller
    ) -> pb.EnterTournamentResponse:
        terms = (await self._get(request.tournament_id, caller)).terms
        if terms.fee_cents or terms.added_cents:
            await self._check_may_play_for_chips(caller.player_id)
        await self._director.enter(request.tournament_id, caller.player_id)
        listing = await self._reads.get(request.tournament_id, caller.player_id)
        return pb.EnterTournamentResponse(tournament=listing.tournament, entry=_entry(listing))

    async def withdraw_from_tournament(
        self, request: pb.WithdrawFromTournamentRequest, caller: Caller
    ) -> pb.WithdrawFromTournamentResponse:
        tournament = await self._get(request.tournament_id, caller)
        await self._director.apply(tournament.id, inputs.Withdraw(caller.player_id))
        return pb.WithdrawFromTournamentResponse(tournament=await self._get(tournament.id, caller))

    async def create_tournament(
        self, request: pb.CreateTournamentRequest, caller: Caller
    ) -> pb.CreateTournamentResponse:
        key, name = check_key("idempotency_key", request.idempotency_key), request.terms.name
        if name and self._blocked.is_in(one_line("name", name, MAX_NAME_CHARACTERS)):
            raise invalid("name", "has a word that this room does not allow")
        if request.terms.fee_cents:
            await self._check_may_play_for_chips(caller.player_id)
        tournament_id = await self._director.define(
            request.terms, key, realm=realm_of(caller.player_id), maker_id=caller.player_id
        )
        return pb.CreateTournamentResponse(tournament=await self._get(tournament_id, caller))

    async def cancel_tournament(
        self, request: pb.CancelTournamentRequest, caller: Caller
    ) -> pb.CancelTournamentResponse:
        tournament = await self._get(request.tournament_id, caller)
        if tournament.maker_id != caller.player_id:
            raise Refusal(Reason.PERMISSION_DENIED, "Only its maker can call a tournament off.")
        await self._director.apply(tournament.id, inputs.Cancel(pb.CANCEL_CAUSE_MAKER))
        return pb.CancelTournamentResponse(tournament=await self._get(tournament.id, caller))

    async def list_standings(
        self, request: pb.ListStandingsRequest, caller: Caller
    ) -> pb.ListStandingsResponse:
        entries, token = await self._reads.standings(
            request.tournament_id, request.page_size, request.page_token, caller.player_id
        )
        return pb.ListStandingsResponse(entries=entries, next_page_token=token)

    async def list_my_entries(
        self, _request: pb.ListMyEntriesRequest, caller: Caller
    ) -> pb.ListMyEntriesResponse:
        mine = await self._database.read(lambda sql: queries.live_entries(sql, caller.player_id))
        return pb.ListMyEntriesResponse(listings=mine)

    async def list_tournament_results(
        self, request: pb.ListTournamentResultsRequest, caller: Caller
    ) -> pb.ListTournamentResultsResponse:
        player_id = check_key("player_id", request.player_id)
        size, is_own = page_size(request.page_size), player_id == caller.player_id
        results, token = await self._database.read(
            lambda sql: queries.results(sql, player_id, size, request.page_token, private=is_own)
        )
        return pb.ListTournamentResultsResponse(results=results, next_page_token=token)

    async def _get(self, tournament_id: str, caller: Caller) -> pb.Tournament:
        return (await self._reads.get(tournament_id, caller.player_id)).tournament

    async def _check_may_play_for_chips(self, player_id: str) -> None:
        response = await self._directory.GetProfiles(GetProfilesRequest(player_ids=[player_id]))
        if response.practice_only_ids:
            raise practice_only(player_id)


def _entry(listing: pb.TournamentListing) -> pb.TournamentEntry | None:
    return listing.entry if listing.HasField("entry") else None
