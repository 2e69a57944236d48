"""A Thirteen Cards hand as a mask."""

from cardroom_bots.interface import NoDecision
from cardroom_games.interface import Observation
from cardroom_proto.cards import read_mask


def read_hand(observation: Observation) -> int:
    if not observation.private.thirteen.may_arrange:
        raise NoDecision
    return read_mask(observation.private.thirteen.cards)
