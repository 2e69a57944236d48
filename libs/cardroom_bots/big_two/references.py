"""Fixed opponents for measuring Big Two's bots."""

from cardroom_bots.big_two.turn import PASS, move_of, read_turn
from cardroom_bots.chance import dice
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move


def uniform(observation: Observation, seed: int) -> Move:
    """Any legal play, or a pass where that is legal, each as likely."""
    turn = read_turn(observation)
    return move_of(dice(observation, seed).choice(turn.plays + [PASS] * bool(turn.to_beat)))
