"""What keeps views cheap, since a table asks for every seat's after every move."""

from collections.abc import Callable, Iterable

from google.protobuf.message import Message

from cardroom_cards import FULL_DECK, cards_in
from cardroom_proto.cards import card_message
from cardroom_proto.v1.game_pb2 import PrivateView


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
    """Each seat's latest private view, kept for as long as its inputs stay the same."""

    __slots__ = ("_kept",)

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, object, PrivateView]] = {}

    def get(self, seat: int, build: Callable[..., PrivateView], *inputs: object) -> PrivateView:
        """`build(*inputs)`, which must depend on nothing else. The inputs must never change."""
        kept = self._kept.get(seat)
        if kept is None or kept[0] is not build or kept[1] != inputs:
            kept = self._kept[seat] = (build, inputs, build(*inputs))
        return kept[2]
