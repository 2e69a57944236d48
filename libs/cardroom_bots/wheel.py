"""A-2-3-4-5, in the games where an option decides how high it is."""

from cardroom_bots.interface import Tip
from cardroom_games.interface import Options
from cardroom_games.poker import WHEELS

_WHEEL_RANKS = 0x100F
_TIPS = {
    "lowest": Tip("WHEEL_LOWEST", "A-2-3-4-5 is the lowest straight."),
    "second": Tip("WHEEL_SECOND", "A-2-3-4-5 is the second highest straight."),
}


def wheel_of(options: Options) -> int:
    """The option as the evaluator takes it."""
    return WHEELS[options["wheel"]]


def wheel_tips(hand: int, options: Options) -> list[Tip]:
    """Empty unless the hand has all five ranks."""
    ranks = hand | hand >> 16 | hand >> 32 | hand >> 48
    return [_TIPS[options["wheel"]]] if ranks & _WHEEL_RANKS == _WHEEL_RANKS else []
