"""What keeps views cheap, since a table asks for every seat's after every move."""

from abc import abstractmethod
from collections.abc import Callable, Iterable

from google.protobuf.message import Message

from cardroom_cards import FULL_DECK, cards_in
from cardroom_games.interface import Hand
from cardroom_proto.cards import card_message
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


class CardField:
    """Fills one repeated `Card` field, several times as fast as copying messages into it."""

    def __init__(self, message_type: type[Message], field: str) -> None:
        self._encoded = {
            card: message_type(**{field: [card_message(card)]}).SerializeToString()
            for card in cards_in(FULL_DECK)
        }

    def encode(self, cards: Iterable[int]) -> bytes:
        return b"".join(map(self._encoded.__getitem__, cards))

    def fill(self, message: Message, cards: Iterable[int]) -> None:
        message.MergeFromString(self.encode(cards))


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
