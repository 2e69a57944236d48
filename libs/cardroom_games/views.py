"""What keeps views cheap, since a table asks for every seat's after every move."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import partial

from cardroom_cards import FULL_DECK, cards_in
from cardroom_games._native import encoded_cards
from cardroom_games.interface import Hand
from cardroom_proto.v1.game_pb2 import PrivateView, PublicView


class EncodingHand(Hand):
    """A hand whose views are made as bytes, which is how a table sends them."""

    @abstractmethod
    def encoded_public_view(self) -> bytes: ...

    @abstractmethod
    def encoded_private_view(self, seat: int) -> bytes: ...

    def public_view(self) -> PublicView:
        return PublicView.FromString(self.encoded_public_view())

    def private_view(self, seat: int) -> PrivateView:
        return PrivateView.FromString(self.encoded_private_view(seat))


def card_field(
    field_number: int, order: Iterable[int] = tuple(cards_in(FULL_DECK))
) -> Callable[[int], bytes]:
    """Encodes a mask as a repeated `Card` field. `order` lists the deck as it is to be shown."""
    return partial(encoded_cards, field_number, bytes(order))


class LastViews:
    """Each seat's latest private view, encoded, kept for as long as its inputs stay the same."""

    __slots__ = ("_kept",)

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, object, bytes]] = {}

    def get(self, seat: int, build: Callable[..., bytes], *inputs: object) -> bytes:
        """`build(*inputs)`, which must depend on nothing else. The inputs must never change."""
        kept = self._kept.get(seat)
        if kept is None or kept[0] is not build or kept[1] != inputs:
            kept = self._kept[seat] = (build, inputs, build(*inputs))
        return kept[2]
