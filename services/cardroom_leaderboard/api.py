"""The leaderboard's calls: for players, for the matchmaker and for the operator."""

from collections.abc import Sequence

from cardroom_leaderboard.boards import OpenBoard, all_boards, check_game, open_board
from cardroom_leaderboard.keeper import Keeper
from cardroom_leaderboard.periods import ALL_TIME
from cardroom_leaderboard.ranking import Place
from cardroom_proto.internal.v1.leaderboard_pb2 import GetRatingsRequest, GetRatingsResponse
from cardroom_proto.operator.v1 import leaderboard_pb2 as operator_pb2
from cardroom_proto.refusals import invalid
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_runtime import paging
from cardroom_runtime.callers import Caller
from cardroom_runtime.clock import now_ms
from cardroom_runtime.player_ids import is_load_test

DEFAULT_REACH = 5
MAX_REACH = 50
MAX_RATINGS = 10_000


class LeaderboardApi:
    def __init__(self, keeper: Keeper, games: Sequence[str]) -> None:
        self._keeper = keeper
        self._games = games

    async def list_boards(
        self, _request: pb.ListBoardsRequest, _caller: Caller
    ) -> pb.ListBoardsResponse:
        return pb.ListBoardsResponse(boards=all_boards(self._games))

    async def list_top(self, request: pb.ListTopRequest, caller: Caller) -> pb.ListTopResponse:
        board = self._open(request.board, caller)
        last_seen = paging.read_page_token(request.page_token)
        start = board.ranking.count_through(*last_seen) if last_seen else 0
        rows, token = self._page(board, start, start + paging.page_size(request.page_size))
        return pb.ListTopResponse(standings=rows, next_page_token=token, summary=_summary(board))

    async def get_my_rank(
        self, request: pb.GetMyRankRequest, caller: Caller
    ) -> pb.GetMyRankResponse:
        board = self._open(request.board, caller)
        value = board.sheet.value(caller.player_id, board.column)
        if value is None:
            return pb.GetMyRankResponse(summary=_summary(board))
        place = Place(board.ranking.rank(value), value, caller.player_id)
        return pb.GetMyRankResponse(standing=self._standing(board, place), summary=_summary(board))

    async def list_around_me(
        self, request: pb.ListAroundMeRequest, caller: Caller
    ) -> pb.ListAroundMeResponse:
        board = self._open(request.board, caller)
        value = board.sheet.value(caller.player_id, board.column)
        if value is None:
            return pb.ListAroundMeResponse(summary=_summary(board))
        reach = min(request.reach or DEFAULT_REACH, MAX_REACH)
        own_row = board.ranking.count_through(value, caller.player_id) - 1
        rows, token = self._page(board, max(own_row - reach, 0), own_row + reach + 1)
        return pb.ListAroundMeResponse(
            standings=rows, next_page_token=token, summary=_summary(board)
        )

    def _open(self, board: pb.Board, caller: Caller) -> OpenBoard:
        load_test = is_load_test(caller.player_id)
        return open_board(self._keeper.standings, board, self._games, now_ms(), load_test=load_test)

    def _page(self, board: OpenBoard, start: int, stop: int) -> tuple[list[pb.Standing], str]:
        places = board.ranking.rows(start, stop)
        has_more = stop < len(board.ranking)
        token = paging.page_token(places[-1].value, places[-1].player_id) if has_more else ""
        return [self._standing(board, place) for place in places], token

    def _standing(self, board: OpenBoard, place: Place) -> pb.Standing:
        return pb.Standing(
            rank=place.rank,
            player=self._keeper.names.profile(place.player_id),
            value_hundredths=board.hundredths(place.value),
        )


def _summary(board: OpenBoard) -> pb.BoardSummary:
    summary = pb.BoardSummary(player_count=len(board.ranking))
    if board.period != ALL_TIME:
        summary.started_at_ms = board.period.started_at_ms
        summary.ends_at_ms = board.period.ends_at_ms
    return summary


class RatingApi:
    def __init__(self, keeper: Keeper, games: Sequence[str]) -> None:
        self._keeper = keeper
        self._games = games

    async def get_ratings(self, request: GetRatingsRequest, _caller: Caller) -> GetRatingsResponse:
        game = request.game
        check_game(game, self._games)
        if len(request.player_ids) > MAX_RATINGS:
            raise invalid("player_ids", f"may be at most {MAX_RATINGS:,}")
        skills = (self._keeper.standings.skill(game, player) for player in request.player_ids)
        return GetRatingsResponse(ratings=[skill.rating() for skill in skills])


class OperatorApi:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    async def rebuild_boards(
        self, request: operator_pb2.RebuildBoardsRequest, _caller: Caller
    ) -> operator_pb2.RebuildBoardsResponse:
        await self._keeper.ask_for_rebuild(forget_load_tests=request.forget_load_tests)
        return operator_pb2.RebuildBoardsResponse()

    async def get_boards_status(
        self, _request: operator_pb2.GetBoardsStatusRequest, _caller: Caller
    ) -> operator_pb2.GetBoardsStatusResponse:
        return await self._keeper.status()
