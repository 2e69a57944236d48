"""Skill ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

FIRST_RATING = 1_000
RATING_PER_SKILL = 40

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float

    def rating(self) -> int:
        """A cautious estimate, so that a few lucky hands don't top the board."""
        return round(FIRST_RATING + RATING_PER_SKILL * (self.mu - 3 * self.sigma))


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def skills_after(skills: Sequence[Skill], points: Sequence[int]) -> list[Skill]:
    """Only the order of the points counts, and equal points are a draw."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    ranks: list[float] = [sum(other > own for other in points) for own in points]
    return [Skill(rated.mu, rated.sigma) for [rated] in _MODEL.rate(teams, ranks=ranks)]
