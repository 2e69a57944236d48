"""The global rankings."""

from collections.abc import AsyncIterator
from typing import Literal

from cardroom_client.paging import paged
from cardroom_client.stubs import Stubs
from cardroom_proto.v1 import leaderboard_pb2
from cardroom_proto.v1.leaderboard_pb2 import Board, BoardMeasure, BoardPeriod, Standing


def board(
    measure: Literal["points", "chips", "rating", "score"],
    game: str = "",
    *,
    period: Literal["all_time", "this_week", "today"] = "all_time",
    people_only: bool = False,
) -> Board:
    """Names a ranking, such as `board("chips", "big_two")`. With no game it is for all games."""
    return Board(
        game=game,
        measure=BoardMeasure.Value(f"BOARD_MEASURE_{measure.upper()}"),
        period=BoardPeriod.Value(f"BOARD_PERIOD_{period.upper()}"),
        people_only=people_only,
    )


class Rankings:
    def __init__(self, stubs: Stubs) -> None:
        self._stub = stubs.leaderboard

    async def boards(self) -> list[Board]:
        return list((await self._stub.ListBoards(leaderboard_pb2.ListBoardsRequest())).boards)

    def top(
        self, board: Board, limit: int | None = None, *, page_size: int = 0
    ) -> AsyncIterator[Standing]:
        """A board from the top down: all of it, or its first `limit` players."""
        request = leaderboard_pb2.ListTopRequest(board=board, page_size=page_size or limit or 0)
        return paged(self._stub.ListTop, request, lambda page: page.standings, limit)

    async def my_rank(self, board: Board) -> Standing | None:
        """None until you have played a hand that counts for this board."""
        response = await self._stub.GetMyRank(leaderboard_pb2.GetMyRankRequest(board=board))
        return response.standing if response.HasField("standing") else None

    async def around_me(self, board: Board, reach: int = 0) -> list[Standing]:
        """You, and up to `reach` players on each side, from the top down."""
        request = leaderboard_pb2.ListAroundMeRequest(board=board, reach=reach)
        return list((await self._stub.ListAroundMe(request)).standings)

    async def summary(self, board: Board) -> leaderboard_pb2.BoardSummary:
        """How many players a board lists, and when its period starts and ends."""
        return (await self._stub.GetMyRank(leaderboard_pb2.GetMyRankRequest(board=board))).summary
