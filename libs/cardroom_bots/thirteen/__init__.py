"""Thirteen Cards' bots."""

from cardroom_bots.interface import Bots, Level
from cardroom_bots.thirteen import easy, medium, references, tips

BOTS = Bots(
    levels={Level.EASY: easy.choose, Level.MEDIUM: medium.choose},
    references={"back_first": references.back_first},
    guidance=tips.guidance,
)
