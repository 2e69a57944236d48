"""Which boards there are, and what a `Board` message names."""

from collections.abc import Sequence
from functools import lru_cache

from cardroom_games import registry
from cardroom_leaderboard.counting.aggregate import ALL_GAMES, ESTABLISHED, Column
from cardroom_leaderboard.counting.periods import Calendar, Kind, Period
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_proto.v1.leaderboard_pb2 import Board
from cardroom_proto.words import quoted

PREVIOUS = "previous"

# By measure, and whether it is for people only.
_CHIPS = {
    (pb.BOARD_MEASURE_CHIPS, False): Column.CHIPS_CENTS,
    (pb.BOARD_MEASURE_CHIPS, True): Column.PEOPLE_CHIPS_CENTS,
}
_OVERALL_COLUMNS = {
    **_CHIPS,
    (pb.BOARD_MEASURE_SCORE, False): Column.SCORE,
    (pb.BOARD_MEASURE_PRIZES, False): Column.PRIZES_CENTS,
}
_GAME_COLUMNS = {
    (pb.BOARD_MEASURE_POINTS, False): Column.POINTS_HUNDREDTHS,
    (pb.BOARD_MEASURE_POINTS, True): Column.PEOPLE_POINTS_HUNDREDTHS,
    **_CHIPS,
    (pb.BOARD_MEASURE_RATING, False): Column.RATING,
}
_KINDS = {
    pb.BOARD_PERIOD_ALL_TIME: Kind.ALL_TIME,
    pb.BOARD_PERIOD_THIS_WEEK: Kind.WEEK,
    pb.BOARD_PERIOD_TODAY: Kind.DAY,
    pb.BOARD_PERIOD_THIS_MONTH: Kind.MONTH,
    pb.BOARD_PERIOD_THIS_SEASON: Kind.SEASON,
}
BOARD_PERIODS = {kind: period for period, kind in _KINDS.items()}


def all_boards(games: Sequence[str], calendar: Calendar, now_ms: int) -> list[Board]:
    periods = [period for period, kind in _KINDS.items() if calendar.latest(kind, now_ms)]
    return [
        Board(game=game, measure=measure, people_only=people_only, period=period)
        for game in (ALL_GAMES, *games)
        for measure, people_only in (_GAME_COLUMNS if game else _OVERALL_COLUMNS)
        if measure != pb.BOARD_MEASURE_RATING or not registry.get(game).betting
        for period in periods
    ]


def check_game(game: str, games: Sequence[str]) -> None:
    if game not in games:
        raise Refusal(Reason.UNKNOWN_GAME, f"This server has no game called {quoted(game)}.")


def column_of(board: Board, games: Sequence[str]) -> Column:
    if board.game:
        check_game(board.game, games)
    columns = _GAME_COLUMNS if board.game else _OVERALL_COLUMNS
    if (board.measure, False) not in columns:
        choices = "points, chips or rating for a game, and chips, score or prizes for all games"
        raise invalid("board.measure", f"must be {choices}")
    if (board.measure, board.people_only) not in columns:
        raise invalid("board.people_only", "is only for points and chips")
    return columns[board.measure, board.people_only]


def kind_of(field: str, asked: pb.BoardPeriod.ValueType) -> Kind:
    if (kind := _KINDS.get(asked or pb.BOARD_PERIOD_ALL_TIME)) is None:
        raise invalid(field, "must be all time, a season, a month, a week or a day")
    return kind


def period_of(board: Board, calendar: Calendar, now_ms: int) -> Period:
    kind = kind_of("board.period", board.period)
    if kind is Kind.ALL_TIME and board.period_id:
        raise invalid("board.period_id", "is not for all time")
    if board.period_id in ("", PREVIOUS):
        period = calendar.latest(kind, now_ms)
        if board.period_id and period is not None and period.ends_at_ms > now_ms:
            period = calendar.latest(kind, period.started_at_ms - 1)
    else:
        period = calendar.named(kind, board.period_id)
        if period is None and kind is not Kind.SEASON:
            form = "YYYY-MM" if kind is Kind.MONTH else f"the {kind}'s first date, as YYYY-MM-DD"
            raise invalid("board.period_id", f'must be empty, "{PREVIOUS}" or {form}')
    if period is None or period.started_at_ms > now_ms:
        raise Refusal(Reason.NOT_FOUND, f"No such {kind} has begun.")
    return period


def is_provisional(column: Column, value: int) -> bool:
    return column is Column.RATING and value < ESTABLISHED // 2


def hundredths(column: Column, value: int) -> int:
    if column is Column.RATING:
        return 100 * (value if is_provisional(column, value) else value - ESTABLISHED)
    return 100 * value if column is Column.SCORE else value


def describe(period: Period, *, frozen: bool) -> pb.Period:
    return pb.Period(
        id=period.period_id,
        name=period.name,
        started_at_ms=period.started_at_ms,
        ends_at_ms=period.ends_at_ms,
        frozen=frozen,
        time_zone=period.time_zone,
    )


@lru_cache(maxsize=1_024)
def summarise(period: Period, player_count: int, *, frozen: bool) -> pb.BoardSummary:
    """Copy it, and don't change it."""
    if period.kind is Kind.ALL_TIME:
        return pb.BoardSummary(player_count=player_count)
    return pb.BoardSummary(
        player_count=player_count,
        started_at_ms=period.started_at_ms,
        ends_at_ms=period.ends_at_ms,
        period=describe(period, frozen=frozen),
    )
