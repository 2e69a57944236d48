"""A Thirteen Cards hand as a mask, and three masks as a move."""

from cardroom_bots.interface import NoDecision
from cardroom_games.interface import Observation
from cardroom_proto.cards import mask_messages, read_mask
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.thirteen_pb2 import ThirteenMove

Rows = tuple[int, int, int]
"""Front, middle and back."""


def read_hand(observation: Observation) -> int:
    if not observation.private.thirteen.may_arrange:
        raise NoDecision
    return read_mask(observation.private.thirteen.cards)


def move_of(rows: Rows) -> Move:
    front, middle, back = map(mask_messages, rows)
    arrange = ThirteenMove.Arrange(front=front, middle=middle, back=back)
    return Move(thirteen=ThirteenMove(arrange=arrange))
