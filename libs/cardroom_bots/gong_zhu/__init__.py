"""Gong Zhu's bots."""

from cardroom_bots.gong_zhu import easy, medium, references, tips
from cardroom_bots.interface import Bots, Level

BOTS = Bots(
    levels={Level.EASY: easy.choose, Level.MEDIUM: medium.choose},
    references={"random": references.uniform},
    guidance=tips.guidance,
)
