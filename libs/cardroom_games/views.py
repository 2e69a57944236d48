"""What keeps views cheap, since a table asks for every seat's after every move."""

from collections.abc import Callable, Iterable
from typing import Any

from google.protobuf.message import Message

from cardroom_cards import FULL_DECK, cards_in
from cardroom_proto.cards import card_message
from cardroom_proto.v1.game_pb2 import PrivateView


class CardField:
    """Fills one repeated `Card` field, several times as fast as copying messages into it.

    Parsing two encodings end to end merges them, so each card is encoded just once.
    """

    def __init__(self, message_type: type[Message], field: str) -> None:
        self._encoded = {
            card: message_type(**{field: [card_message(card)]}).SerializeToString()
            for card in cards_in(FULL_DECK)
        }

    def fill(self, message: Message, cards: Iterable[int]) -> None:
        message.MergeFromString(b"".join([self._encoded[card] for card in cards]))


class LastViews:
    """Each seat's latest private view, kept for as long as its inputs stay the same."""

    __slots__ = ("_kept",)

    def __init__(self) -> None:
        self._kept: dict[int, tuple[Any, PrivateView]] = {}

    def get(self, seat: int, build: Callable[..., PrivateView], *inputs: object) -> PrivateView:
        """`build(*inputs)`, which must depend on nothing else. The inputs must never change."""
        kept = self._kept.get(seat)
        if kept is None or kept[0] != (build, inputs):
            kept = self._kept[seat] = ((build, inputs), build(*inputs))
        return kept[1]
