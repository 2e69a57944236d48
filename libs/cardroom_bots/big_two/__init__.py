"""Big Two's bots."""

from cardroom_bots.big_two import easy, medium, references, tips
from cardroom_bots.interface import Bots, Level

BOTS = Bots(
    levels={Level.EASY: easy.choose, Level.MEDIUM: medium.choose},
    references={"random": references.uniform},
    guidance=tips.guidance,
)
