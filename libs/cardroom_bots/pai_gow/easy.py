"""A beginner: never breaks up the best kind of high hand, not even two pairs."""

from cardroom_bots.pai_gow.turn import is_betting, read_hand, setting, usual_bet
from cardroom_bots.wheel import wheel_of
from cardroom_evaluator import category, pai_gow_splits
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move


def choose(observation: Observation, seed: int) -> Move:
    if is_betting(observation):
        return usual_bet(observation)
    splits = pai_gow_splits(read_hand(observation), wheel_of(observation.options))
    *_, low = max(
        (category(high_key), low_key, high_key, low)
        for low, _, low_key, high_key in splits
        if low_key <= high_key
    )
    return setting(low)
