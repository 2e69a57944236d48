"""Takes the table's first suggestion, which weighs each row's chance and bonus by rule of thumb."""

from cardroom_bots.interface import NoDecision
from cardroom_bots.thirteen.turn import move_of
from cardroom_games.interface import Observation
from cardroom_proto.cards import read_mask
from cardroom_proto.v1.game_pb2 import Move


def choose(observation: Observation, seed: int) -> Move:
    if not observation.private.thirteen.may_arrange:
        raise NoDecision
    rows = observation.private.thirteen.suggestions[0]
    front, middle, back = (read_mask(row.cards) for row in (rows.front, rows.middle, rows.back))
    return move_of((front, middle, back))
