"""Pai Gow Poker's two decisions. No skill can change a bet's odds, so all levels bet alike."""

from cardroom_bots.interface import NoDecision
from cardroom_games.interface import Observation
from cardroom_proto.cards import mask_messages, read_mask
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.pai_gow_pb2 import PaiGowMove


def is_betting(observation: Observation) -> bool:
    return observation.private.pai_gow.HasField("bet_range")


def usual_bet(observation: Observation) -> Move:
    """The previous bet, or else the least."""
    bets = observation.private.pai_gow.bet_range
    cents = min(max(bets.previous_cents, bets.least_cents), bets.most_cents)
    cents -= (cents - bets.least_cents) % bets.step_cents
    return Move(pai_gow=PaiGowMove(bet=PaiGowMove.Bet(cents=cents)))


def read_hand(observation: Observation) -> int:
    if not observation.private.pai_gow.legal_splits:
        raise NoDecision
    return read_mask(observation.private.pai_gow.cards)


def house_low(observation: Observation) -> int:
    """The low hand that the dealer would set from the seat's cards."""
    if not observation.private.pai_gow.legal_splits:
        raise NoDecision
    return read_mask(observation.private.pai_gow.house_way.low.cards)


def setting(low: int) -> Move:
    return Move(pai_gow=PaiGowMove(set_low=PaiGowMove.SetLow(cards=mask_messages(low))))
