"""A beginner: looks mostly at its own cards, calls too much and bets too little."""

from cardroom_bots.chance import dice
from cardroom_bots.osphe.turn import LAST_ROUND, read_turn, showable_cards, showing
from cardroom_evaluator import Category, category, rank
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import Move

_BET_CHANCE = 0.6
_CURIOUS_CHANCE = 0.75


def choose(observation: Observation, seed: int) -> Move:
    rolls = dice(observation, seed)
    if cards := showable_cards(observation):
        return showing(rolls.choice(cards))
    turn = read_turn(observation)
    key = rank(turn.cards)
    looks_beaten = any(rank(rival.face_up) > key for rival in turn.rivals)
    if looks_beaten and turn.round == LAST_ROUND:
        return turn.giving_up()
    if category(key) >= Category.PAIR:
        is_bold = not turn.call_cents and not looks_beaten and rolls.random() < _BET_CHANCE
        return turn.raising(pots=0.3) if is_bold else turn.calling()
    is_cheap = 3 * turn.call_cents <= turn.pot_cents
    return turn.calling() if is_cheap and rolls.random() < _CURIOUS_CHANCE else turn.giving_up()
