"""A beginner: plays low, throws away the pig and high cards, and remembers nothing."""

from cardroom_bots.chance import dice
from cardroom_bots.gong_zhu.turn import exposing, is_exposing, playing, read_turn
from cardroom_cards import rank_of, suit_of
from cardroom_games.gong_zhu.scoring import PIG, SHEEP
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move

_CARELESS_CHANCE = 0.15


def choose(observation: Observation, seed: int) -> Move:
    if is_exposing(observation):
        return exposing(0)
    turn, rolls = read_turn(observation), dice(observation, seed)
    cards = [card for card in turn.legal if 1 << card != SHEEP] or turn.legal
    if turn.trick and suit_of(cards[0]) != suit_of(turn.trick[0]):
        return playing(max(cards, key=lambda card: (1 << card == PIG, rank_of(card))))
    cards = [card for card in cards if 1 << card != PIG] or cards
    if rolls.random() < _CARELESS_CHANCE:
        return playing(rolls.choice(cards))
    return playing(min(cards, key=rank_of))
