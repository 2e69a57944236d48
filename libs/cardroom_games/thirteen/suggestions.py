"""Good arrangements to offer a player, and to set for one who runs out of time."""

from math import prod

from cardroom_evaluator import Category, category, leading_rank, thirteen_arrangements
from cardroom_games.interface import Options
from cardroom_games.poker import ACE, WHEELS
from cardroom_games.thirteen.rows import Rows
from cardroom_games.thirteen.scoring import SHOOT_POINTS, Bonuses, row_bonuses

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


def suggest(hand: int, options: Options) -> list[Rows]:
    """Undominated legal arrangements, the most promising first."""
    wheel, bonuses = WHEELS[options["wheel"]], row_bonuses(options)
    candidates = [Rows(*rows) for rows in thirteen_arrangements(hand, wheel)]
    candidates.sort(key=lambda rows: _promise(rows.keys(wheel), bonuses), reverse=True)
    return candidates[:_MOST_SUGGESTIONS]


def _promise(keys: tuple[int, ...], bonuses: Bonuses) -> float:
    """About what these rows win from one other seat."""
    chances = []
    points = 0.0
    for row, key in enumerate(keys):
        kind = category(key)
        lowest, highest = _CHANCES[row].get(kind, _NEARLY_SURE)
        chance = lowest + (highest - lowest) * (leading_rank(key) / ACE) ** _TOP_HEAVY.get(kind, 1)
        points += chance * (1 + bonuses[row].get(kind, 0)) - (1 - chance)
        chances.append(chance)
    return points + SHOOT_POINTS * (prod(chances) - prod(1 - chance for chance in chances))
