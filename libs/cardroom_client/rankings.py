"""Naming a ranking. The calls that read one are in `api`."""

from typing import Literal

from cardroom_proto.v1.leaderboard_pb2 import Board, BoardMeasure, BoardPeriod

PeriodName = Literal["all_time", "this_season", "this_month", "this_week", "today"]


def board(
    measure: Literal["points", "chips", "rating", "score", "prizes"],
    game: str = "",
    *,
    period: PeriodName = "all_time",
    people_only: bool = False,
    period_id: str = "",
    region: str = "",
) -> Board:
    """Names a ranking, such as `board("chips", "big_two")`. With no game it is for all games.

    Last week's is `period="this_week", period_id="previous"`; `Rankings.periods` gives other ids.
    """
    return Board(
        game=game,
        measure=BoardMeasure.Value(f"BOARD_MEASURE_{measure.upper()}"),
        period=period_named(period),
        people_only=people_only,
        period_id=period_id,
        region=region,
    )


def period_named(name: PeriodName) -> BoardPeriod.ValueType:
    return BoardPeriod.Value(f"BOARD_PERIOD_{name.upper()}")
