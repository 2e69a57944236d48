"""Sets its cards the house way."""

from cardroom_bots.pai_gow.turn import house_low, is_betting, setting, usual_bet
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move


def choose(observation: Observation, seed: int) -> Move:
    return usual_bet(observation) if is_betting(observation) else setting(house_low(observation))
