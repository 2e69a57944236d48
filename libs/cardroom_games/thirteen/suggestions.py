"""Good arrangements to offer a player, and to set for one who runs out of time."""

from array import array
from functools import cache

from cardroom_evaluator import Category
from cardroom_games._native import thirteen_suggestions
from cardroom_games.interface import Options
from cardroom_games.poker import ACE, WHEELS
from cardroom_games.thirteen.rows import Rows
from cardroom_games.thirteen.scoring import SHOOT_POINTS, row_bonuses

_ROW_WORTH = 2  # winning a row rather than losing it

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
    """Undominated legal arrangements, the most promising first.

    A hand has about a hundred, most differing only in kickers, so each mix of categories gets one.
    """
    outlooks = _outlooks(frozenset(options.items()))
    return list(map(Rows._make, thirteen_suggestions(hand, WHEELS[options["wheel"]], outlooks)))


@cache
def _outlooks(options: frozenset[tuple[str, str]]) -> bytes:
    """Laid out as csrc/suggestions.h says."""
    numbers = array("d")
    for row, bonuses in enumerate(row_bonuses(dict(options))):
        for kind in Category:
            for leading_rank in range(ACE + 1):
                numbers.extend(
                    (_chance(row, kind, leading_rank), _ROW_WORTH + bonuses.get(kind, 0))
                )
    numbers.append(SHOOT_POINTS)
    return numbers.tobytes()


def _chance(row: int, kind: Category, leading_rank: int) -> float:
    lowest, highest = _CHANCES[row].get(kind, _NEARLY_SURE)
    height: float = (leading_rank / ACE) ** _TOP_HEAVY.get(kind, 1)
    return lowest + (highest - lowest) * height
