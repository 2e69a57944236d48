"""Each game's bots: those built in, and any plug-ins."""

from functools import cache
from importlib.metadata import entry_points

from cardroom_bots import big_two, gong_zhu, osphe, pai_gow, thirteen
from cardroom_bots.interface import Bots, NoBot
from cardroom_games.words import quoted

ENTRY_POINT_GROUP = "cardroom.bots"
"""Each entry point has its game's name, and names a `Bots`."""

_BUILT_IN = {
    "big_two": big_two.BOTS,
    "gong_zhu": gong_zhu.BOTS,
    "osphe": osphe.BOTS,
    "thirteen": thirteen.BOTS,
    "pai_gow": pai_gow.BOTS,
}


def get(game: str) -> Bots:
    bots = _BUILT_IN.get(game) or _plug_ins().get(game)
    if bots is None:
        raise NoBot(f"no bots are installed for the game {quoted(game)}")
    return bots


@cache
def _plug_ins() -> dict[str, Bots]:
    installed = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        bots = entry.load()
        if not isinstance(bots, Bots):
            raise TypeError(f"the {ENTRY_POINT_GROUP} entry point {entry.value} is not a Bots")
        if entry.name in installed or entry.name in _BUILT_IN:
            raise RuntimeError(f"{entry.value} installs bots for {entry.name}, which has them")
        installed[entry.name] = bots
    return installed
