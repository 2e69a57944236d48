"""An arrangement of thirteen cards, and when it is legal."""

from typing import NamedTuple

from cardroom_cards import format_mask
from cardroom_evaluator import rank
from cardroom_games.interface import IllegalMove

CARDS_EACH = 13
_ROW_SIZES = (3, 5, 5)


class Rows(NamedTuple):
    """Three masks."""

    front: int
    middle: int
    back: int

    def keys(self, wheel: int) -> tuple[int, int, int]:
        return rank(self.front), rank(self.middle, wheel), rank(self.back, wheel)


def check_rows(rows: Rows, wheel: int) -> None:
    """Raise `IllegalMove` unless these rows, which share no card, may be set."""
    front, middle, back = sizes = tuple(row.bit_count() for row in rows)
    if sizes != _ROW_SIZES:
        raise IllegalMove(
            "WRONG_CARD_COUNT",
            f"The rows must have 3, 5 and 5 cards, not {front}, {middle} and {back}.",
        )
    keys = rows.keys(wheel)
    for earlier, later in ((0, 1), (1, 2)):
        if keys[earlier] > keys[later]:
            raise IllegalMove(
                "FOUL",
                f"Your {Rows._fields[earlier]} ({format_mask(rows[earlier])}) beats "
                f"your {Rows._fields[later]} ({format_mask(rows[later])}).",
            )
