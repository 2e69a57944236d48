"""What a game's views are made of, as values of `cardroom_proto.encoded`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from cardroom_cards import FULL_DECK, cards_in, format_card
from cardroom_games._native import cards_in_order, poker_listing
from cardroom_games.interface import Hand
from cardroom_proto import encoded
from cardroom_proto.cards import card_message
from cardroom_proto.v1.game_pb2 import PrivateView, PublicView
from cardroom_proto.v1.poker_pb2 import POKER_CATEGORY_UNSPECIFIED, PokerCategory

View = TypeVar("View")

CARDS = tuple(
    encoded.Card(card_message(card) if FULL_DECK >> card & 1 else None) for card in range(64)
)
"""Indexed by card."""

_NAMES = tuple(format_card(card) if FULL_DECK >> card & 1 else "" for card in range(64))
_RISING = bytes(cards_in(FULL_DECK))
_CATEGORIES = sorted(set(PokerCategory.values()) - {POKER_CATEGORY_UNSPECIFIED})


def card_order(deck: Iterable[int]) -> Callable[[int], tuple[encoded.Card, ...]]:
    """A function that lists a mask's cards in the order of this whole deck."""
    return partial(cards_in_order, CARDS, bytes(deck))


by_rank = card_order(cards_in(FULL_DECK))
by_suit = card_order(sorted(cards_in(FULL_DECK)))


def written_cards(cards: int) -> str:
    """As `cardroom_cards.format_mask`, in a third of the time."""
    return " ".join(cards_in_order(_NAMES, _RISING, cards))


def poker_hand(cards: int) -> encoded.PokerHand:
    """A mask of one to five cards, named and listed as they count."""
    category, listed = poker_listing(CARDS, cards)
    return encoded.PokerHand(category=_CATEGORIES[category], cards=listed)


class EncodingHand(Hand):
    """A hand that makes its views as a table sends them, and decodes them for anyone else."""

    @abstractmethod
    def encoded_public_view(self) -> encoded.PublicView: ...

    @abstractmethod
    def encoded_private_view(self, seat: int) -> encoded.PrivateView: ...

    def public_view(self) -> PublicView:
        return PublicView.FromString(bytes(self.encoded_public_view()))

    def private_view(self, seat: int) -> PrivateView:
        return PrivateView.FromString(bytes(self.encoded_private_view(seat)))


class LastViews(Generic[View]):
    """For private views that take a search to make: each seat's latest, keyed by its inputs."""

    __slots__ = ("_kept",)

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, object, View]] = {}

    def get(self, seat: int, build: Callable[..., View], *inputs: object) -> View:
        """`build(*inputs)`, which must depend on nothing else. The inputs must never change."""
        kept = self._kept.get(seat)
        if kept is None or kept[0] is not build or kept[1] != inputs:
            kept = self._kept[seat] = (build, inputs, build(*inputs))
        return kept[2]
