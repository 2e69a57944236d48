"""Gong Zhu's bots."""

from cardroom_bots.gong_zhu import easy, hard, medium, references, tips
from cardroom_bots.interface import Bots, Level

BOTS = Bots(
    levels={Level.EASY: easy.choose, Level.MEDIUM: medium.choose, Level.HARD: hard.choose},
    references={"random": references.uniform},
    guidance=tips.guidance,
)
