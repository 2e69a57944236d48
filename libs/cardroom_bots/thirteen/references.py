"""Fixed opponents for measuring Thirteen Cards' bots."""

from cardroom_bots.thirteen.turn import read_hand
from cardroom_bots.wheel import wheel_of
from cardroom_evaluator import thirteen_arrangements
from cardroom_games.interface import Observation
from cardroom_games.thirteen.rows import arrange_move
from cardroom_proto.v1.game_pb2 import Move


def back_first(observation: Observation, seed: int) -> Move:
    """The best back, and then the best middle."""
    arrangements = thirteen_arrangements(read_hand(observation), wheel_of(observation.options))
    return arrange_move(arrangements[0])
