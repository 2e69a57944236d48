"""Good arrangements to offer a player, and to set for one who runs out of time."""

from cardroom_evaluator import Category, category, leading_rank, rank, thirteen_arrangements
from cardroom_games.interface import Options
from cardroom_games.poker import ACE, WHEELS
from cardroom_games.thirteen.rows import Rows
from cardroom_games.thirteen.scoring import SHOOT_POINTS, row_bonuses

_MOST_SUGGESTIONS = 8

# A rule of thumb for the chance that a row beats another player's: for each category, the chance
# with the lowest rank and with aces. They only put legal choices in order, so they can be rough.
_CHANCES = (
    {
        Category.HIGH_CARD: (0.0, 0.42),
        Category.PAIR: (0.55, 0.98),
        Category.THREE_OF_A_KIND: (0.99, 1.0),
    },
    {
        Category.HIGH_CARD: (0.0, 0.04),
        Category.PAIR: (0.05, 0.45),
        Category.TWO_PAIR: (0.47, 0.67),
        Category.THREE_OF_A_KIND: (0.67, 0.77),
        Category.STRAIGHT: (0.77, 0.9),
        Category.FLUSH: (0.9, 0.97),
    },
    {
        Category.HIGH_CARD: (0.0, 0.0),
        Category.PAIR: (0.0, 0.03),
        Category.TWO_PAIR: (0.03, 0.15),
        Category.THREE_OF_A_KIND: (0.15, 0.17),
        Category.STRAIGHT: (0.17, 0.36),
        Category.FLUSH: (0.36, 0.58),
        Category.FULL_HOUSE: (0.65, 0.95),
    },
)
_NEARLY_SURE = (0.98, 1.0)
# High cards and flushes are mostly led by an honour, so the low ranks among them are worth little.
_TOP_HEAVY = {Category.HIGH_CARD: 6, Category.FLUSH: 6}


class _Outlooks(dict[int, tuple[Category, float]]):
    """One row's, by key, of which there are fewer than 8,000."""

    def __init__(self, row: int) -> None:
        self._row = row

    def __missing__(self, key: int) -> tuple[Category, float]:
        return self.setdefault(key, _outlook(self._row, key))


_FRONTS, _MIDDLES, _BACKS = map(_Outlooks, range(3))


def suggest(hand: int, options: Options) -> list[Rows]:
    """Undominated legal arrangements, the most promising first.

    A hand has about a hundred, most differing only in kickers, so each mix of categories gets one.
    """
    wheel = WHEELS[options["wheel"]]
    front_bonuses, middle_bonuses, back_bonuses = row_bonuses(options)
    best: dict[tuple[int, int, int], tuple[float, int, int, int, tuple[int, int, int]]] = {}
    for rows in thirteen_arrangements(hand, wheel):
        front, wins_front = _FRONTS[front_key := rank(rows[0])]
        middle, wins_middle = _MIDDLES[middle_key := rank(rows[1], wheel)]
        back, wins_back = _BACKS[back_key := rank(rows[2], wheel)]
        shoots = wins_front * wins_middle * wins_back
        is_shot = (1 - wins_front) * (1 - wins_middle) * (1 - wins_back)
        # Winning a row is worth two points more than losing it.
        promise = (
            wins_front * (2 + front_bonuses.get(front, 0))
            + wins_middle * (2 + middle_bonuses.get(middle, 0))
            + wins_back * (2 + back_bonuses.get(back, 0))
            + (shoots - is_shot) * SHOOT_POINTS
        )
        # Among equals the keys decide, which puts good kickers in front, where they matter most.
        entry, mix = (promise, front_key, middle_key, back_key, rows), (front, middle, back)
        if entry > best.setdefault(mix, entry):
            best[mix] = entry
    return [Rows(*entry[-1]) for entry in sorted(best.values(), reverse=True)[:_MOST_SUGGESTIONS]]


def _outlook(row: int, key: int) -> tuple[Category, float]:
    """A row's category, and its chance against one other seat."""
    kind = category(key)
    lowest, highest = _CHANCES[row].get(kind, _NEARLY_SURE)
    height = (leading_rank(key) / ACE) ** _TOP_HEAVY.get(kind, 1)
    return kind, lowest + (highest - lowest) * height
