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

# Bounds how long the first query of a neglected board takes.
MOVED_BOUND = 20_000


class Sheet:
    """A hand changes two dozen boards a player, so each is put in order only when it is read."""

    def __init__(self, tallies: dict[str, Tally] | None = None) -> None:
        self.tallies = tallies or {}
        self.unsaved: dict[str, Tally] = {}
        self._rankings = [
            Ranking(
                (value, player_id)
                for player_id, tally in self.tallies.items()
                if (value := tally[column]) is not None
            )
            for column in Column
        ]
        # For each column, the players whose place is out of date, and the value that it is for.
        self._moved: list[dict[str, int | None]] = [{} for _ in Column]

    def value(self, player_id: str, column: Column) -> int | None:
        return self.tallies.get(player_id, BLANK)[column]

    def ranking(self, column: Column) -> Ranking:
        ranking, moved = self._rankings[column], self._moved[column]
        if moved:
            for player_id, old in moved.items():
                ranking.move(player_id, old, self.tallies[player_id][column] or 0)
            moved.clear()
        return ranking

    def record(self, player_id: str, results: Iterable[tuple[Column, int]]) -> None:
        """A rating replaces the last one. Everything else adds up."""
        tally, rating = list(self.tallies.get(player_id, BLANK)), Column.RATING
        for column, amount in results:
            old, moved = tally[column], self._moved[column]
            tally[column] = new = amount if old is None or column is rating else old + amount
            if len(moved) < MOVED_BOUND:
                moved.setdefault(player_id, old)
            elif player_id not in moved:
                self._rankings[column].move(player_id, old, new)
        self.tallies[player_id] = self.unsaved[player_id] = tuple(tally)
