"""What players and the operator read. With no `player_id`, the reader is the operator."""

from contextlib import suppress

from cardroom_proto.internal.v1.accounts_pb2 import GetProfilesRequest
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.text.fields import check_key
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.database import Database
from cardroom_tournament.domain.terms import MAX_ENTRANTS
from cardroom_tournament.store import queries, standings

NAMES_PATIENCE_S = 1.0


def page_size(asked: int) -> int:
    return paging.page_size(asked, default=50)


class Reads:
    def __init__(self, service: Service, database: Database, hosts: TableHosts) -> None:
        self._database = database
        self._hosts = hosts
        self._directory = PlayerDirectoryServiceStub(service.channel("accounts"))

    async def get(self, tournament_id: str, player_id: str = "") -> pb.TournamentListing:
        check_key("tournament_id", tournament_id)
        return await self._database.read(lambda sql: queries.get(sql, tournament_id, player_id))

    async def page(
        self, game: str, size: int, token: str, player_id: str = "", *, ended: bool
    ) -> queries.Page:
        if game:
            self._hosts.front_door(game, even_retired=True)
        return await self._database.read(
            lambda sql: queries.page(sql, player_id, game, page_size(size), token, ended=ended)
        )

    async def standings(
        self, tournament_id: str, size: int, token: str, player_id: str = ""
    ) -> tuple[list[pb.TournamentEntry], str]:
        check_key("tournament_id", tournament_id)
        offset, size = (paging.read_page_token(token) or (0, ""))[0], page_size(size)
        if not 0 <= offset <= MAX_ENTRANTS:
            raise invalid("page_token", "is not one that this server gave out")
        entries = await self._database.read(
            lambda sql: standings.page(
                sql, queries.get(sql, tournament_id, player_id).tournament, offset, size + 1
            )
        )
        await self._add_names(entries[:size])
        return entries[:size], paging.page_token(offset + size) if len(entries) > size else ""

    async def _add_names(self, entries: list[pb.TournamentEntry]) -> None:
        """No name is stored here, so none outlives its account."""
        people = {entry.player.player_id: entry for entry in entries if not entry.player.bot}
        with suppress(Refusal):  # standings without names are better than none
            request = GetProfilesRequest(player_ids=people)
            response = await self._directory.GetProfiles(request, timeout=NAMES_PATIENCE_S)
            for profile in response.profiles:
                people[profile.player_id].player.CopyFrom(profile)
