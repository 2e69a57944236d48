"""Which boards there are, and where a `Board` message points."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardroom_games.words import quoted
from cardroom_leaderboard.periods import ALL_TIME, Period, day_of, week_of
from cardroom_leaderboard.ranking import Ranking
from cardroom_leaderboard.sheet import Column, Sheet
from cardroom_leaderboard.standings import ALL_GAMES, Standings, sheet_name
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_proto.v1.leaderboard_pb2 import Board

# By measure, and whether it is for people only.
_CHIPS = {
    (pb.BOARD_MEASURE_CHIPS, False): Column.CHIPS_CENTS,
    (pb.BOARD_MEASURE_CHIPS, True): Column.PEOPLE_CHIPS_CENTS,
}
_OVERALL_COLUMNS = {**_CHIPS, (pb.BOARD_MEASURE_SCORE, False): Column.SCORE}
_GAME_COLUMNS = {
    (pb.BOARD_MEASURE_POINTS, False): Column.POINTS_HUNDREDTHS,
    (pb.BOARD_MEASURE_POINTS, True): Column.PEOPLE_POINTS_HUNDREDTHS,
    **_CHIPS,
    (pb.BOARD_MEASURE_RATING, False): Column.RATING,
}
_PERIODS = (pb.BOARD_PERIOD_ALL_TIME, pb.BOARD_PERIOD_THIS_WEEK, pb.BOARD_PERIOD_TODAY)


@dataclass(frozen=True, slots=True)
class OpenBoard:
    period: Period
    sheet: Sheet
    column: Column

    @property
    def ranking(self) -> Ranking:
        return self.sheet.ranking(self.column)

    def hundredths(self, value: int) -> int:
        return 100 * value if self.column in (Column.RATING, Column.SCORE) else value


def all_boards(games: Sequence[str]) -> list[Board]:
    return [
        Board(game=game, measure=measure, people_only=people_only, period=period)
        for game in (ALL_GAMES, *games)
        for measure, people_only in (_GAME_COLUMNS if game else _OVERALL_COLUMNS)
        for period in _PERIODS
    ]


def check_game(game: str, games: Sequence[str]) -> None:
    if game not in games:
        raise Refusal("UNKNOWN_GAME", f"This server has no game called {quoted(game)}.")


def open_board(
    standings: Standings,
    board: Board,
    games: Sequence[str],
    now_ms: int,
    *,
    load_test: bool = False,
) -> OpenBoard:
    if board.game:
        check_game(board.game, games)
    columns = _GAME_COLUMNS if board.game else _OVERALL_COLUMNS
    if (board.measure, False) not in columns:
        choices = "points, chips or rating for a game, and chips or score for all games"
        raise invalid("board.measure", f"must be {choices}")
    if (board.measure, board.people_only) not in columns:
        raise invalid("board.people_only", "is only for points and chips")
    period = _period(board.period, now_ms)
    column = columns[board.measure, board.people_only]
    sheet = standings.sheet(period, sheet_name(board.game, load_test=load_test))
    return OpenBoard(period, sheet, column)


def _period(asked: pb.BoardPeriod.ValueType, now_ms: int) -> Period:
    match asked:
        case pb.BOARD_PERIOD_UNSPECIFIED | pb.BOARD_PERIOD_ALL_TIME:
            return ALL_TIME
        case pb.BOARD_PERIOD_THIS_WEEK:
            return week_of(now_ms)
        case pb.BOARD_PERIOD_TODAY:
            return day_of(now_ms)
    raise invalid("board.period", "must be all time, this week or today")
