"""The games that this installation can play: five built in, and any plug-ins."""

from functools import cache
from importlib.metadata import entry_points

from cardroom_games.big_two.game import BigTwo
from cardroom_games.gong_zhu.game import GongZhu
from cardroom_games.interface import Game
from cardroom_games.osphe.game import Osphe
from cardroom_games.pai_gow.game import PaiGow
from cardroom_games.thirteen.game import Thirteen
from cardroom_games.words import one_of, quoted

ENTRY_POINT_GROUP = "cardroom.games"
"""Each entry point names a `Game` subclass or instance: one for each version of its rules."""

_BUILT_IN = (BigTwo, GongZhu, Osphe, Thirteen, PaiGow)


class UnknownGame(LookupError):
    """No such game, or no such version of its rules, is installed."""


def names() -> tuple[str, ...]:
    """The built-in games first, then the plug-ins."""
    return tuple(_installed())


def get(name: str, rules_version: int | None = None) -> Game:
    """The game under that version of its rules, or under the newest."""
    versions = _installed().get(name)
    if versions is None:
        raise UnknownGame(f"unknown game {quoted(name)}: choose {one_of(names())}")
    if rules_version is None:
        return versions[max(versions)]
    if rules_version not in versions:
        raise UnknownGame(
            f"{name} has no rules version {rules_version} here, only {one_of(sorted(versions))}"
        )
    return versions[rules_version]


@cache
def _installed() -> dict[str, dict[int, Game]]:
    installed: dict[str, dict[int, Game]] = {}
    for game in [*(built_in() for built_in in _BUILT_IN), *_plug_ins()]:
        versions = installed.setdefault(game.name, {})
        if game.rules_version in versions:
            raise RuntimeError(
                f"{type(game).__module__} installs version {game.rules_version} of {game.name}, "
                "which is installed already"
            )
        versions[game.rules_version] = game
    return installed


def _plug_ins() -> list[Game]:
    games = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        loaded = entry.load()
        game = loaded() if isinstance(loaded, type) else loaded
        if not isinstance(game, Game):
            raise TypeError(f"the {ENTRY_POINT_GROUP} entry point {entry.value} is not a Game")
        games.append(game)
    return games
