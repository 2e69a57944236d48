"""Gong Zhu's fixed facts and notation."""

from collections.abc import Sequence

from cardroom_games import moves
from cardroom_games.gong_zhu import standings, telling
from cardroom_games.gong_zhu.hand import GongZhuHand
from cardroom_games.gong_zhu.rules import SEATS
from cardroom_games.gong_zhu.scoring import POINTS_PER_STAKE
from cardroom_games.interface import Game, Hand, Memory, Option, Options, Setup
from cardroom_games.options import flag
from cardroom_proto.v1.game_pb2 import Explanation, GameEvent, Match, Move
from cardroom_proto.v1.gong_zhu_pb2 import GongZhuMove

_WORST_LOSS_STAKES = 74


class GongZhu(Game):
    name = "gong_zhu"
    title = "Gong Zhu"
    seat_counts = range(SEATS, SEATS + 1)
    usual_seats = SEATS
    options = (
        Option(
            "exposure",
            ("free", "all_but_sheep", "all"),
            "Whether players choose what to expose, or the cards are always exposed.",
        ),
        flag("grand_slam", "The pig counts as positive for a seat that takes every scoring card."),
        Option("opening_card", ("2c", "2s"), "The card that must lead a match's first deal."),
    )
    luck_points = 145.0
    points_per_stake = POINTS_PER_STAKE // SEATS  # every pair of seats settles its difference

    def deal(self, setup: Setup) -> Hand:
        return GongZhuHand(setup)

    def needed_cents(self, stake_cents: int, options: Options) -> int:
        return _WORST_LOSS_STAKES * stake_cents

    def read_move(self, text: str) -> Move:
        match moves.split_verb(text):
            case "expose", cards:
                expose = GongZhuMove.Expose(cards=moves.typed_cards(cards))
                return Move(gong_zhu=GongZhuMove(expose=expose))
            case "play", card:
                play = GongZhuMove.Play(card=moves.typed_card(card))
                return Move(gong_zhu=GongZhuMove(play=play))
        raise moves.unknown_move(text, "expose CARDS", "play CARD")

    def write_move(self, move: Move) -> str:
        if move.gong_zhu.HasField("expose"):
            return moves.written("expose", move.gong_zhu.expose.cards)
        return moves.written("play", [move.gong_zhu.play.card])

    def tell_event(self, event: GameEvent, names: Sequence[str]) -> str:
        return telling.tell_event(event.gong_zhu, names)

    def tell_result(self, explanation: Explanation, names: Sequence[str]) -> list[str]:
        return telling.tell_result(explanation.gong_zhu, names)

    def first_seat(
        self, memory: Memory, options: Options, players: Sequence[str], drawn_seat: int
    ) -> int | None:
        return standings.leader(memory)

    def remember(self, memory: Memory, players: Sequence[str], hand: Hand) -> Memory:
        assert hand.result is not None
        pig_taker = hand.result.explanation.gong_zhu.pig_taker_seat
        return standings.after_deal(memory, hand.result.points, pig_taker)

    def forget_standing(self, memory: Memory) -> Memory:
        return standings.without_totals(memory)

    def match(self, memory: Memory, *, between_hands: bool) -> Match:
        return standings.standing(memory, between_hands=between_hands)
