"""Takes the table's first suggestion, which weighs each row's chance and bonus by rule of thumb."""

from cardroom_bots.interface import NoDecision
from cardroom_games.interface import Observation
from cardroom_games.thirteen.rows import arrange_move
from cardroom_proto.cards import read_mask
from cardroom_proto.v1.game_pb2 import Move


def choose(observation: Observation, seed: int) -> Move:
    if not observation.private.thirteen.may_arrange:
        raise NoDecision
    rows = observation.private.thirteen.suggestions[0]
    front, middle, back = (read_mask(row.cards) for row in (rows.front, rows.middle, rows.back))
    return arrange_move((front, middle, back))
