"""A mask's cards, rank by rank."""

from cardroom_cards import parse

_RANKS = tuple(parse("2c 2d 2h 2s") << rank for rank in range(13))


def by_rank(cards: int) -> list[int]:
    """A mask for each rank that is among the cards, from the 2 up."""
    return [group for rank in _RANKS if (group := cards & rank)]
