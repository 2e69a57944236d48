"""A player's rating, from the leaderboard if it answers quickly."""

import grpc

from cardroom_matchmaking.metrics import DEFAULT_RATINGS
from cardroom_proto.internal.v1.leaderboard_pb2 import GetRatingsRequest
from cardroom_proto.internal.v1.leaderboard_pb2_grpc import RatingServiceStub
from cardroom_proto.refusals import Refusal

NEWCOMER_RATING = 1_000
PATIENCE_S = 0.3


async def rating_of(leaderboard: grpc.aio.Channel, game: str, player_id: str) -> int:
    request = GetRatingsRequest(game=game, player_ids=[player_id])
    try:
        response = await RatingServiceStub(leaderboard).GetRatings(request, timeout=PATIENCE_S)
    except Refusal:
        DEFAULT_RATINGS.inc()
        return NEWCOMER_RATING
    return response.ratings[0]
