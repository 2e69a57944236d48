"""Fixed opponents for measuring Thirteen Cards' bots."""

from cardroom_bots.thirteen.turn import move_of, read_hand
from cardroom_bots.wheel import wheel_of
from cardroom_evaluator import thirteen_arrangements
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move


def back_first(observation: Observation, seed: int) -> Move:
    """The best back, and then the best middle."""
    return move_of(thirteen_arrangements(read_hand(observation), wheel_of(observation.options))[0])
