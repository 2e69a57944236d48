"""Every board, as a function of the ledger's feed up to some number."""

import sys
from dataclasses import dataclass, field

from cardroom_leaderboard.periods import ALL_TIME, Period, day_of, week_of
from cardroom_leaderboard.ratings import NEWCOMER, Skill, skills_after
from cardroom_leaderboard.sheet import BLANK, Column, Sheet, Tally
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent, Settle

ALL_GAMES = ""

SheetKey = tuple[Period, str]  # and a game
SkillKey = tuple[str, str]  # a game and a player
Tallies = dict[SheetKey, dict[str, Tally]]

_EMPTY = Sheet()


@dataclass(frozen=True, slots=True)
class Unsaved:
    """The present values of all that has changed since the last save."""

    generation: int
    last_number: int
    tallies: Tallies
    skills: dict[SkillKey, Skill]


@dataclass(slots=True)
class Standings:
    generation: int = 0  # rises with each rebuild
    last_number: int = 0
    sheets: dict[SheetKey, Sheet] = field(default_factory=dict)
    skills: dict[SkillKey, Skill] = field(default_factory=dict)
    _unsaved_skills: dict[SkillKey, Skill] = field(default_factory=dict)

    def sheet(self, period: Period, game: str) -> Sheet:
        return self.sheets.get((period, game), _EMPTY)

    def skill(self, game: str, player_id: str) -> Skill:
        return self.skills.get((game, player_id), NEWCOMER)

    def apply(self, number: int, event: LedgerEvent, now_ms: int) -> None:
        """Passes over any event but the next, so one that is delivered again changes nothing."""
        if number != self.last_number + 1:
            return
        self.last_number = number
        if event.hand.ranked and not event.hand.voided:
            self._count(event, now_ms)

    def drop_past_periods(self, now_ms: int) -> None:
        for period, game in list(self.sheets):
            if period.is_over(now_ms):
                del self.sheets[period, game]

    def take_unsaved(self) -> Unsaved:
        tallies = {key: sheet.unsaved for key, sheet in self.sheets.items()}
        unsaved = Unsaved(self.generation, self.last_number, tallies, self._unsaved_skills)
        self._unsaved_skills = {}
        for sheet in self.sheets.values():
            sheet.unsaved = {}
        return unsaved

    def put_back(self, unsaved: Unsaved) -> None:
        """After a save that may have failed. What has changed again since then stays."""
        self._unsaved_skills = unsaved.skills | self._unsaved_skills
        for key, sheet in self.sheets.items():
            sheet.unsaved = unsaved.tallies.get(key, {}) | sheet.unsaved

    def copy_tallies(self) -> Tallies:
        return {key: sheet.tallies.copy() for key, sheet in self.sheets.items()}

    def _count(self, event: LedgerEvent, now_ms: int) -> None:
        hand = event.hand
        # Interned, as each id is kept on dozens of boards.
        people = {sys.intern(seat.player_id): seat for seat in hand.seats if not seat.bot}
        ratings = self._rate(sys.intern(hand.game), people)
        gains = zip(hand.seats, event.score_gains, strict=True)
        scores = [gain for seat, gain in gains if not seat.bot]
        mean_hundredths = 0 if event.against_house else _mean_points_hundredths(hand)
        periods = (ALL_TIME, week_of(hand.ended_at_ms), day_of(hand.ended_at_ms))
        sheets = [
            (self._open_sheet(period, hand.game), self._open_sheet(period, ALL_GAMES))
            for period in periods
            if not period.is_over(now_ms)
        ]
        for (player_id, seat), score in zip(people.items(), scores, strict=True):
            points_hundredths = 100 * seat.points - mean_hundredths
            chips = [(Column.CHIPS_CENTS, seat.payout_cents)]
            in_game = [(Column.POINTS_HUNDREDTHS, points_hundredths)]
            if len(people) == len(hand.seats):
                chips.append((Column.PEOPLE_CHIPS_CENTS, seat.payout_cents))
                in_game.append((Column.PEOPLE_POINTS_HUNDREDTHS, points_hundredths))
            if ratings:
                in_game.append((Column.RATING, ratings[player_id]))
            for game_sheet, overall_sheet in sheets:
                game_sheet.record(player_id, [*in_game, *chips])
                overall_sheet.record(player_id, [(Column.SCORE, score), *chips])

    def _rate(self, game: str, people: dict[str, Settle.Seat]) -> dict[str, int]:
        if len(people) < 2:
            return {}
        before = [self.skill(game, player_id) for player_id in people]
        after = skills_after(before, [seat.points for seat in people.values()])
        ratings = {}
        for player_id, skill in zip(people, after, strict=True):
            key = game, player_id
            self.skills[key] = self._unsaved_skills[key] = skill
            ratings[player_id] = skill.rating()
        return ratings

    def _open_sheet(self, period: Period, game: str) -> Sheet:
        if (period, game) not in self.sheets:
            self.sheets[period, game] = Sheet()
        return self.sheets[period, game]


def _mean_points_hundredths(hand: Settle) -> int:
    return round(100 * sum(seat.points for seat in hand.seats) / len(hand.seats))


def count_differences(old: Tallies, new: Tallies) -> int:
    """How many values differ, or are on one side only."""
    differences = 0
    for key in old.keys() | new.keys():
        before, after = old.get(key, {}), new.get(key, {})
        for player_id in before.keys() | after.keys():
            values = zip(before.get(player_id, BLANK), after.get(player_id, BLANK), strict=True)
            differences += sum(was != now for was, now in values)
    return differences
