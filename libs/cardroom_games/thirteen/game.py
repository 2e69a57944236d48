"""Thirteen Cards' fixed facts and notation."""

from collections.abc import Sequence

from cardroom_games import moves
from cardroom_games.interface import Game, Hand, Option, Options, Setup
from cardroom_games.options import flag
from cardroom_games.thirteen import telling
from cardroom_games.thirteen.hand import ThirteenHand
from cardroom_games.thirteen.naturals import declare_move
from cardroom_games.thirteen.presets import PRESETS
from cardroom_games.thirteen.rows import named_rows
from cardroom_games.thirteen.scoring import WORST_LOSS_STAKES
from cardroom_games.views import written_cards
from cardroom_proto.v1.game_pb2 import Explanation, GameEvent, Move
from cardroom_proto.v1.thirteen_pb2 import ThirteenMove


class Thirteen(Game):
    name = "thirteen"
    title = "Thirteen Cards"
    seat_counts = range(2, 5)
    usual_seats = 4
    presets = PRESETS
    options = (
        Option("bonuses", ("standard", "customary"), "What winning a row with a big hand adds."),
        Option(
            "wheel",
            ("lowest", "second"),
            "Whether A-2-3-4-5 is the lowest straight or the second highest.",
        ),
        Option(
            "home_run",
            ("shoot_all", "back_row"),
            "What doubles a seat's results: shooting all three others, or beating all their backs.",
        ),
        flag("back_flush_bonus", "Winning the back with a plain flush earns a bonus of 3."),
        flag(
            "naturals",
            "A dragon, six pairs, three flushes or three straights may be declared, not set.",
            added_later=True,
        ),
    )
    turns_per_decision = 3
    luck_points = 9.5

    def deal(self, setup: Setup) -> Hand:
        return ThirteenHand(setup)

    def needed_cents(self, stake_cents: int, options: Options) -> int:
        return WORST_LOSS_STAKES[options["bonuses"]] * stake_cents

    def read_move(self, text: str) -> Move:
        verb, rows = moves.split_verb(text)
        if (verb, rows) == ("declare", ""):
            return declare_move()
        if verb != "set" or rows.count("/") != 2:
            raise moves.unknown_move(text, "set FRONT / MIDDLE / BACK", "declare")
        front, middle, back = map(moves.typed_cards, rows.split("/"))
        arrange = ThirteenMove.Arrange(front=front, middle=middle, back=back)
        return Move(thirteen=ThirteenMove(arrange=arrange))

    def write_move(self, move: Move) -> str:
        if move.thirteen.HasField("declare"):
            return "declare"
        return "set " + " / ".join(map(written_cards, named_rows(move.thirteen.arrange)))

    def tell_event(self, event: GameEvent, names: Sequence[str]) -> str:
        return telling.tell_event(event.thirteen, names)

    def tell_result(self, explanation: Explanation, names: Sequence[str]) -> list[str]:
        return telling.tell_result(explanation.thirteen, names)
