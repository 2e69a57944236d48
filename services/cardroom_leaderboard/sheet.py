"""The boards of one game, or of all games together, over one period."""

from collections.abc import Iterable
from enum import IntEnum

from cardroom_leaderboard.ranking import Ranking


class Column(IntEnum):
    POINTS_HUNDREDTHS = 0
    PEOPLE_POINTS_HUNDREDTHS = 1
    CHIPS_CENTS = 2
    PEOPLE_CHIPS_CENTS = 3
    RATING = 4
    SCORE = 5


# A player's value in each column, or None where they are not on that board.
Tally = tuple[int | None, ...]

BLANK: Tally = (None,) * len(Column)


class Sheet:
    def __init__(self, tallies: dict[str, Tally] | None = None) -> None:
        self.tallies = tallies or {}
        self.unsaved: dict[str, Tally] = {}
        self.rankings = [
            Ranking(
                (value, player_id)
                for player_id, tally in self.tallies.items()
                if (value := tally[column]) is not None
            )
            for column in Column
        ]

    def value(self, player_id: str, column: Column) -> int | None:
        return self.tallies.get(player_id, BLANK)[column]

    def record(self, player_id: str, results: Iterable[tuple[Column, int]]) -> None:
        """A rating replaces the last one. Everything else adds up."""
        tally = list(self.tallies.get(player_id, BLANK))
        for column, amount in results:
            old = tally[column]
            tally[column] = new = amount if old is None or column is Column.RATING else old + amount
            if new != old:
                self.rankings[column].move(player_id, old, new)
        self.tallies[player_id] = self.unsaved[player_id] = tuple(tally)
