"""What other services know of those who ask for tickets, if they answer quickly."""

import asyncio
from collections.abc import Sequence

import grpc

from cardroom_matchmaking.domain.queues import NEWCOMER_RATING
from cardroom_matchmaking.domain.requests import TicketSpec, lack_of_chips
from cardroom_matchmaking.metrics import DEFAULT_RATINGS
from cardroom_proto.internal.v1.accounts_pb2 import GetProfilesRequest
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.internal.v1.leaderboard_pb2 import GetRatingsRequest
from cardroom_proto.internal.v1.leaderboard_pb2_grpc import RatingServiceStub
from cardroom_proto.internal.v1.ledger_pb2 import GetBalancesRequest
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.players.guests import practice_only
from cardroom_room.rpc.bundles import bundle_channel

PATIENCE_S = 0.3


class PlayerLookup:
    def __init__(
        self, *, leaderboard: grpc.aio.Channel, ledger: grpc.aio.Channel, accounts: grpc.aio.Channel
    ) -> None:
        self._directory = PlayerDirectoryServiceStub(accounts)
        self._leaderboard = RatingServiceStub(bundle_channel(leaderboard))
        self._ledger = LedgerServiceStub(ledger)

    async def look_up(self, specs: Sequence[TicketSpec]) -> list[tuple[int, Refusal | None]]:
        """Each player's rating, and a refusal if they plainly can't play in their queue."""
        games = list({spec.game for spec in specs})
        rating = asyncio.gather(*(self._ratings(game, specs) for game in games))
        barred, lacks, ratings = await asyncio.gather(
            self._barred(specs), self._lacks(specs), rating
        )
        by_game = dict(zip(games, map(iter, ratings), strict=True))
        return [
            (next(by_game[spec.game]), barred.get(spec.player_id) or lack)
            for spec, lack in zip(specs, lacks, strict=True)
        ]

    async def _barred(self, specs: Sequence[TicketSpec]) -> dict[str, Refusal]:
        request = GetProfilesRequest(player_ids=[spec.player_id for spec in specs])
        try:
            response = await self._directory.GetProfiles(request, timeout=PATIENCE_S)
        except Refusal:
            return {}  # the table has the last word anyway
        return {player_id: practice_only(player_id) for player_id in response.practice_only_ids}

    async def _ratings(self, game: str, specs: Sequence[TicketSpec]) -> Sequence[int]:
        player_ids = [spec.player_id for spec in specs if spec.game == game]
        request = GetRatingsRequest(game=game, player_ids=player_ids)
        try:
            return (await self._leaderboard.GetRatings(request, timeout=PATIENCE_S)).ratings
        except Refusal:
            DEFAULT_RATINGS.inc(len(player_ids))
            return [NEWCOMER_RATING] * len(player_ids)

    async def _lacks(self, specs: Sequence[TicketSpec]) -> list[Refusal | None]:
        request = GetBalancesRequest(player_ids=[spec.player_id for spec in specs])
        try:
            response = await self._ledger.GetBalances(request, timeout=PATIENCE_S)
        except Refusal:
            return [None] * len(specs)  # the table has the last word anyway
        return list(map(lack_of_chips, specs, response.balances))
