"""Fixed opponents for measuring Gong Zhu's bots."""

from cardroom_bots.chance import dice
from cardroom_bots.gong_zhu.turn import exposing, is_exposing, playing, read_turn
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move


def uniform(observation: Observation, seed: int) -> Move:
    """Exposes nothing, and plays any legal card, each as likely."""
    if is_exposing(observation):
        return exposing(0)
    return playing(dice(observation, seed).choice(read_turn(observation).legal))
