"""The rules in plain Python, on lists of cards, sharing nothing with the C code."""

from collections import Counter
from functools import cache
from itertools import combinations

from cardroom_cards import rank_of, suit_of
from cardroom_evaluator import SUITS_DCHS, WHEEL_SECOND, BigTwoKind, Category

FIVE, KING, ACE = 3, 11, 12
CATEGORY_OF_GROUPS = {
    (): Category.HIGH_CARD,
    (2,): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3,): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4,): Category.FOUR_OF_A_KIND,
}


def poker_value(cards, wheel):
    """A tuple that sorts one to five cards in poker order: the category, then the ranks."""
    flush = len(cards) == 5 and len(set(map(suit_of, cards))) == 1
    return value_of_ranks(tuple(sorted(map(rank_of, cards))), flush, wheel)


@cache
def value_of_ranks(rising_ranks, flush, wheel):
    counts = Counter(rising_ranks)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    straight = Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT
    if ranks == [ACE, 3, 2, 1, 0]:
        return (straight, KING + 0.5 if wheel == WHEEL_SECOND else FIVE)
    if len(ranks) == 5 and ranks[0] - ranks[4] == 4:
        return (straight, ranks[0])
    if flush:
        return (Category.FLUSH, *ranks)
    groups = tuple(counts[rank] for rank in ranks if counts[rank] > 1)
    return (CATEGORY_OF_GROUPS[groups], *ranks)


def big_two_value(cards, suits):
    """(kind, height) for a play, or None."""
    suit_order = "dchs" if suits == SUITS_DCHS else "cdhs"
    heights = [((rank_of(c) - 1) % 13, suit_order.index("cdhs"[suit_of(c)])) for c in cards]
    counts = Counter(rank for rank, _ in heights)
    if len(cards) in (1, 2, 3) and len(counts) == 1:
        return (BigTwoKind(len(cards)), max(heights))
    if len(cards) != 5:
        return None
    if len(counts) == 2:
        rank, count = counts.most_common(1)[0]
        return (BigTwoKind.FOUR_OF_A_KIND if count == 4 else BigTwoKind.FULL_HOUSE, (rank,))
    straight = len(counts) == 5 and max(counts) - min(counts) == 4
    flush = len({suit for _, suit in heights}) == 1
    if straight:
        return (BigTwoKind.STRAIGHT_FLUSH if flush else BigTwoKind.STRAIGHT, max(heights))
    return (BigTwoKind.FLUSH, max(heights)) if flush else None


def big_two_leads(hand, suits):
    """Every play in a hand, with its value."""
    plays = (play for size in (1, 2, 3, 5) for play in combinations(hand, size))
    return {play: value for play in plays if (value := big_two_value(play, suits))}


def big_two_beats(play, to_beat, suits, bombs):
    value = big_two_value(play, suits)
    if len(play) == len(to_beat):
        return value > big_two_value(to_beat, suits)
    return bombs and value[0] >= BigTwoKind.FOUR_OF_A_KIND


def undominated_values(hand, wheel):
    """The (back, middle, front) values that no legal arrangement improves on, strongest first."""
    value = {row: poker_value(row, wheel) for size in (3, 5) for row in combinations(hand, size)}
    legal = set()
    for back in combinations(hand, 5):
        rest = [card for card in hand if card not in back]
        # Combinations in reverse order are the complements of those in order.
        fronts = reversed(list(combinations(rest, 3)))
        for middle, front in zip(combinations(rest, 5), fronts, strict=True):
            if value[back] >= value[middle] >= value[front]:
                legal.add((value[back], value[middle], value[front]))
    kept = []
    for back, middle, front in sorted(legal, reverse=True):
        if not any(other[1] >= middle and other[2] >= front for other in reversed(kept)):
            kept.append((back, middle, front))
    return kept
