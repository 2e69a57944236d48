"""A beginner: gets rid of low cards with no plan, and overlooks some five-card plays."""

from cardroom_bots.big_two.turn import PASS, move_of, read_turn
from cardroom_bots.chance import dice
from cardroom_games.interface import Observation
from cardroom_proto.cards import read_card
from cardroom_proto.v1.game_pb2 import Move

_SEES_FIVES_CHANCE = 0.6


def choose(observation: Observation, seed: int) -> Move:
    turn = read_turn(observation)
    if turn.hand in turn.plays:
        return move_of(turn.hand)
    sees_fives = dice(observation, seed).random() < _SEES_FIVES_CHANCE
    seen = [play for play in turn.plays if sees_fives or play.bit_count() < 5]
    if turn.to_beat:
        return move_of(seen[0] if seen else PASS)
    lowest = 1 << read_card(observation.private.big_two.cards[0])
    return move_of(max((play for play in seen if play & lowest), key=int.bit_count))
