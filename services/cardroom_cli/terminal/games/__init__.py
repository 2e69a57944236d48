"""How each game is drawn and typed. A game with no module here gets the plain `GameView`."""

from cardroom_cli.terminal.games.big_two import BigTwoView
from cardroom_cli.terminal.games.gong_zhu import GongZhuView
from cardroom_cli.terminal.games.osphe import OspheView
from cardroom_cli.terminal.games.pai_gow import PaiGowView
from cardroom_cli.terminal.games.thirteen import ThirteenView
from cardroom_cli.terminal.games.view import Choice, GameView, Question

__all__ = ["Choice", "GameView", "Question", "view_of"]

_VIEWS: dict[str, type[GameView]] = {
    "big_two": BigTwoView,
    "gong_zhu": GongZhuView,
    "osphe": OspheView,
    "pai_gow": PaiGowView,
    "thirteen": ThirteenView,
}


def view_of(game: str) -> GameView:
    return _VIEWS.get(game, GameView)()
