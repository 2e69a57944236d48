"""The leaderboard's calls for players."""

from collections.abc import Sequence
from typing import TypeVar

from cardroom_leaderboard.counting.aggregate import aggregate_with
from cardroom_leaderboard.counting.allowances import held_back
from cardroom_leaderboard.counting.periods import Kind
from cardroom_leaderboard.counting.players import GameRecord
from cardroom_leaderboard.projector import Projector
from cardroom_leaderboard.serving import board_names
from cardroom_leaderboard.serving.boards import OpenBoard, Place
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_room.players.ids import realm_of
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rpc import paging

Page = TypeVar("Page", pb.ListTopResponse, pb.ListAroundMeResponse)

DEFAULT_REACH = 5
MAX_REACH = 50
MAX_AMONG = 200


class LeaderboardApi:
    def __init__(self, projector: Projector, games: Sequence[str]) -> None:
        self._projector = projector
        self._games = games

    async def list_boards(
        self, _request: pb.ListBoardsRequest, _caller: Caller
    ) -> pb.ListBoardsResponse:
        boards = board_names.all_boards(self._games, self._projector.calendar, now_ms())
        return pb.ListBoardsResponse(boards=boards)

    async def list_top(self, request: pb.ListTopRequest, caller: Caller) -> pb.ListTopResponse:
        last_seen = paging.read_page_token(request.page_token)
        board = await self._open(request.board, caller)
        start = board.count_through(*last_seen) if last_seen else 0
        stop = start + paging.page_size(request.page_size)
        return self._page(pb.ListTopResponse(), board, start, stop)

    async def get_my_rank(
        self, request: pb.GetMyRankRequest, caller: Caller
    ) -> pb.GetMyRankResponse:
        board = await self._open(request.board, caller)
        response = pb.GetMyRankResponse(
            summary=self._summary(board),
            banned=caller.player_id in self._projector.directory.banned_until_ms,
        )
        if (number := board.find(caller.player_id)) is not None:
            self._fill_in(response.standing, board, board.place(number))
            response.region_rank = board.rank_in_own_region(number)
        if (player := self._projector.standings.roster.find(caller.player_id)) is not None:
            held = held_back(player, aggregate_with(board.column, request.board.game), board.column)
            response.held_back_hundredths = board_names.hundredths(board.column, held)
        return response

    async def list_around_me(
        self, request: pb.ListAroundMeRequest, caller: Caller
    ) -> pb.ListAroundMeResponse:
        board = await self._open(request.board, caller)
        if (number := board.find(caller.player_id)) is None:
            return pb.ListAroundMeResponse(summary=self._summary(board))
        reach = min(request.reach or DEFAULT_REACH, MAX_REACH)
        own_row = board.count_through(board.value(number), caller.player_id) - 1
        start, stop = max(own_row - reach, 0), own_row + reach + 1
        return self._page(pb.ListAroundMeResponse(), board, start, stop)

    async def list_among(
        self, request: pb.ListAmongRequest, caller: Caller
    ) -> pb.ListAmongResponse:
        if len(request.player_ids) > MAX_AMONG:
            raise invalid("player_ids", f"may be at most {MAX_AMONG}")
        board = await self._open(request.board, caller)
        response = pb.ListAmongResponse(summary=self._summary(board))
        for place in board.among(request.player_ids):
            self._fill_in(response.standings.add(), board, place)
        return response

    async def list_periods(
        self, request: pb.ListPeriodsRequest, _caller: Caller
    ) -> pb.ListPeriodsResponse:
        if (kind := board_names.kind_of("period", request.period)) is Kind.ALL_TIME:
            raise invalid("period", "must be a season, a month, a week or a day")
        standings, at_ms = self._projector.boards().standings, now_ms()
        since_ms = 0 if kind is Kind.SEASON else min(standings.first_hand_ms or at_ms, at_ms)
        if last_seen := paging.read_page_token(request.page_token):
            at_ms = max(min(last_seen[0] - 1, at_ms), 0)
        response, calendar = pb.ListPeriodsResponse(), standings.plan.calendar
        while (period := calendar.latest(kind, at_ms)) and period.ends_at_ms > since_ms:
            if len(response.periods) == paging.page_size(request.page_size):
                response.next_page_token = paging.page_token(at_ms + 1)
                break
            frozen = self._projector.is_frozen(period)
            response.periods.append(board_names.describe(period, frozen=frozen))
            at_ms = period.started_at_ms - 1
        return response

    async def get_player_page(
        self, request: pb.GetPlayerPageRequest, _caller: Caller
    ) -> pb.GetPlayerPageResponse:
        player_id, directory = request.player_id, self._projector.directory
        player = self._projector.boards().standings.roster.find(player_id)
        page = pb.GetPlayerPageResponse(region=directory.region_name(player_id))
        directory.fill_in(page.player, player_id)
        is_known = player is not None or player_id in directory.profiles
        if not is_known or page.player.deleted or player_id in directory.banned_until_ms:
            raise Refusal(Reason.NOT_FOUND, "There is no page for that player.")
        records = [_describe_record(*each) for each in player.games.items()] if player else []
        page.games.extend(sorted(records, key=lambda record: -record.hand_count))
        return page

    async def _open(self, board: pb.Board, caller: Caller) -> OpenBoard:
        column, at_ms = board_names.column_of(board, self._games), now_ms()
        period = board_names.period_of(board, self._projector.calendar, at_ms)
        realm = realm_of(caller.player_id)
        boards = self._projector.boards()
        return await boards.open(period, board.game, column, realm, board.region, at_ms)

    def _page(self, page: Page, board: OpenBoard, start: int, stop: int) -> Page:
        places = board.rows(start, stop)
        for place in places:
            self._fill_in(page.standings.add(), board, place)
        if stop < len(board):
            page.next_page_token = paging.page_token(places[-1].value, places[-1].player_id)
        page.summary.CopyFrom(self._summary(board))
        return page

    def _fill_in(self, standing: pb.Standing, board: OpenBoard, place: Place) -> None:
        """In place, since a message that is passed to another is copied."""
        standing.rank, standing.global_rank = place.rank, place.global_rank
        standing.value_hundredths = board_names.hundredths(board.column, place.value)
        standing.provisional = board_names.is_provisional(board.column, place.value)
        standing.region = place.region
        self._projector.directory.fill_in(standing.player, place.player_id)

    def _summary(self, board: OpenBoard) -> pb.BoardSummary:
        frozen = self._projector.is_frozen(board.period)
        return board_names.summarise(board.period, len(board), frozen=frozen)


def _describe_record(game: str, record: GameRecord) -> pb.GameRecord:
    described = pb.GameRecord(
        game=game,
        hand_count=record.hand_count,
        win_count=record.win_count,
        best_points=record.best_points,
        best_win_cents=record.best_win_cents,
        best_streak=record.best_streak,
    )
    if (rating := record.rating) is not None:
        described.rating, described.provisional = rating.shown.rating(), not rating.is_established
        for at_s, value in rating.history:
            described.rating_history.add(at_ms=1000 * at_s, rating=value)
    return described
