"""Pai Gow Poker's fixed facts and notation."""

from collections.abc import Sequence

from cardroom_games import moves
from cardroom_games.interface import Funding, Game, Hand, Option, Options, Setup
from cardroom_games.pai_gow import telling
from cardroom_games.pai_gow.bets import BETTING
from cardroom_games.pai_gow.hand import PaiGowHand
from cardroom_proto.v1.game_pb2 import Explanation, GameEvent, Move
from cardroom_proto.v1.pai_gow_pb2 import PaiGowMove


class PaiGow(Game):
    name = "pai_gow"
    title = "Pai Gow Poker"
    seat_counts = range(1, 7)
    usual_seats = 6
    options = (
        Option(
            "wheel",
            ("second", "lowest"),
            "Whether A-2-3-4-5 is the second highest straight or the lowest.",
        ),
    )
    stakes_cents = (0,)
    funding = Funding.BET
    betting = BETTING

    def deal(self, setup: Setup) -> Hand:
        return PaiGowHand(setup)

    def needed_cents(self, stake_cents: int, options: Options) -> int:
        return BETTING.least_cents

    def read_move(self, text: str) -> Move:
        match moves.split_verb(text):
            case "bet", cents:
                return BETTING.move(moves.typed_cents(cents))
            case "low", cards:
                set_low = PaiGowMove.SetLow(cards=moves.typed_cards(cards))
                return Move(pai_gow=PaiGowMove(set_low=set_low))
        raise moves.unknown_move(text, "bet N", "low CARD CARD")

    def write_move(self, move: Move) -> str:
        if move.pai_gow.HasField("bet"):
            return f"bet {move.pai_gow.bet.cents}"
        return moves.written("low", move.pai_gow.set_low.cards)

    def tell_event(self, event: GameEvent, names: Sequence[str]) -> str:
        return telling.tell_event(event.pai_gow, names)

    def tell_result(self, explanation: Explanation, names: Sequence[str]) -> list[str]:
        return telling.tell_result(explanation.pai_gow, names)
