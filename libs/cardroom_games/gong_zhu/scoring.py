"""What the cards that a seat took are worth."""

from typing import NamedTuple

from cardroom_cards import HEARTS, parse, suit_mask

PIG = parse("Qs")
SHEEP = parse("Jd")
TRANSFORMER = parse("Tc")
ACE_OF_HEARTS = parse("Ah")
ALL_HEARTS = suit_mask(HEARTS)
EXPOSABLE = PIG | SHEEP | TRANSFORMER | ACE_OF_HEARTS
SCORING_CARDS = EXPOSABLE | ALL_HEARTS

POINTS_PER_STAKE = 100

_HEART_POINTS = {
    parse("5h 6h 7h 8h 9h Th"): -10,
    parse("Jh"): -20,
    parse("Qh"): -30,
    parse("Kh"): -40,
    ACE_OF_HEARTS: -50,
}
_ALL_HEARTS_POINTS = 200
_PIG_POINTS = -100
_SHEEP_POINTS = 100
_LONE_TRANSFORMER_POINTS = 50


class Score(NamedTuple):
    hearts: int
    pig: int
    sheep: int
    multiplier: int
    lone_transformer: int
    all_hearts: bool
    grand_slam: bool

    @property
    def points(self) -> int:
        return (self.hearts + self.pig + self.sheep) * self.multiplier + self.lone_transformer


def score(taken: int, exposed: int, *, grand_slams: bool) -> Score:
    """The score for the cards `taken`. Both arguments are masks."""

    def worth(card: int, points: int) -> int:
        return 0 if not taken & card else 2 * points if exposed & card else points

    all_hearts = taken & ALL_HEARTS == ALL_HEARTS
    grand_slam = grand_slams and taken & SCORING_CARDS == SCORING_CARDS
    alone = taken & SCORING_CARDS == TRANSFORMER
    hearts = (
        _ALL_HEARTS_POINTS
        if all_hearts
        else sum(points * (taken & cards).bit_count() for cards, points in _HEART_POINTS.items())
    )
    return Score(
        hearts=2 * hearts if exposed & ACE_OF_HEARTS else hearts,
        pig=worth(PIG, -_PIG_POINTS if grand_slam else _PIG_POINTS),
        sheep=worth(SHEEP, _SHEEP_POINTS),
        multiplier=worth(TRANSFORMER, 2) or 1,
        lone_transformer=worth(TRANSFORMER, _LONE_TRANSFORMER_POINTS) if alone else 0,
        all_hearts=all_hearts,
        grand_slam=grand_slam,
    )
