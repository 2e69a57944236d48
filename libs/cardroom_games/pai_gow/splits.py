"""Seven cards as a low hand of two and a high hand of five."""

from typing import NamedTuple

from cardroom_cards import format_mask
from cardroom_evaluator import pai_gow_splits
from cardroom_games.interface import IllegalMove

CARDS_EACH = 7


class Split(NamedTuple):
    """Two masks, and their keys in poker order."""

    low: int
    high: int
    low_key: int
    high_key: int


def legal_splits(hand: int, wheel: int) -> list[Split]:
    """The best low hand first, and among equals the best high hand."""
    splits = map(Split._make, pai_gow_splits(hand, wheel))
    legal = [split for split in splits if split.low_key <= split.high_key]
    return sorted(legal, key=lambda split: (split.low_key, split.high_key), reverse=True)


def chosen_split(hand: int, low: int, wheel: int) -> Split:
    """The split with these cards of the hand as its low hand. Raises `IllegalMove`."""
    for split in legal_splits(hand, wheel):
        if split.low == low:
            return split
    if low.bit_count() != 2:
        raise IllegalMove("WRONG_CARD_COUNT", f"The low hand has 2 cards, not {low.bit_count()}.")
    raise IllegalMove(
        "FOUL",
        f"Your low hand ({format_mask(low)}) beats your high hand ({format_mask(hand ^ low)}).",
    )
