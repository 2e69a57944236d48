"""The names of poker hands and Big Two plays."""

from enum import IntEnum
from typing import Final

from cardroom_evaluator import _native


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class BigTwoKind(IntEnum):
    SINGLE = 1
    PAIR = 2
    TRIPLE = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


# Calling an enum costs several times as much as a look-up.
_CATEGORIES: Final = {each.value: each for each in Category}
_BIG_TWO_KINDS: Final = {each.value: each for each in BigTwoKind}


def category(key: int, /) -> Category:
    """The category of a key from `rank` or its kin."""
    return _CATEGORIES[_native.category(key)]


def big_two_kind(key: int, /) -> BigTwoKind:
    """The kind of a key from `big_two_classify`, which must not be 0."""
    return _BIG_TWO_KINDS[_native.big_two_kind(key)]
