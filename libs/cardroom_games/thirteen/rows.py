"""An arrangement of thirteen cards, when it is legal, and the move that sets it."""

from functools import lru_cache
from typing import NamedTuple

from cardroom_cards import format_mask
from cardroom_evaluator import rank
from cardroom_games.interface import IllegalMove
from cardroom_games.moves import named_cards
from cardroom_proto.cards import mask_messages
from cardroom_proto.reasons import Reason
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.thirteen_pb2 import ThirteenMove

CARDS_EACH = 13
_ROW_SIZES = (3, 5, 5)


class Rows(NamedTuple):
    """Three masks."""

    front: int
    middle: int
    back: int

    def keys(self, wheel: int) -> tuple[int, int, int]:
        return rank(self.front), rank(self.middle, wheel), rank(self.back, wheel)


def named_rows(arrange: ThirteenMove.Arrange) -> Rows:
    """Raises `IllegalMove` for a card that doesn't exist, or that one row names twice."""
    return _read_rows(arrange.SerializeToString())


@lru_cache(maxsize=1)  # a table makes a move and then writes it, and cards are slow to read
def _read_rows(data: bytes) -> Rows:
    arrange = ThirteenMove.Arrange.FromString(data)
    return Rows(named_cards(arrange.front), named_cards(arrange.middle), named_cards(arrange.back))


def check_rows(rows: Rows, wheel: int) -> None:
    """Raise `IllegalMove` unless these rows, which share no card, may be set."""
    front, middle, back = sizes = tuple(map(int.bit_count, rows))
    if sizes != _ROW_SIZES:
        raise IllegalMove(
            Reason.WRONG_CARD_COUNT,
            f"The rows must have 3, 5 and 5 cards, not {front}, {middle} and {back}.",
        )
    keys = rows.keys(wheel)
    for earlier, later in ((0, 1), (1, 2)):
        if keys[earlier] > keys[later]:
            raise IllegalMove(
                Reason.FOUL,
                f"Your {Rows._fields[earlier]} ({format_mask(rows[earlier])}) beats "
                f"your {Rows._fields[later]} ({format_mask(rows[later])}).",
            )


def arrange_move(rows: tuple[int, int, int]) -> Move:
    front, middle, back = map(mask_messages, rows)
    arrange = ThirteenMove.Arrange(front=front, middle=middle, back=back)
    return Move(thirteen=ThirteenMove(arrange=arrange))
