"""Big Two's rules behind the `Hand` interface."""

from cardroom_games.big_two import views
from cardroom_games.big_two.rules import SEATS, BigTwoState
from cardroom_games.interface import Result, Setup
from cardroom_games.moves import foreign_move, held_cards
from cardroom_games.payments import net
from cardroom_games.views import EncodingHand
from cardroom_proto import encoded
from cardroom_proto.cards import mask_messages
from cardroom_proto.v1.big_two_pb2 import BigTwoMove
from cardroom_proto.v1.game_pb2 import Explanation, GameEvent, Move


class BigTwoHand(EncodingHand):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = BigTwoState(setup)
        self._waiting_views: dict[int, encoded.PrivateView] = {}  # until the seat next plays

    def _apply(self, seat: int, move: Move) -> list[GameEvent]:
        state, chosen = self.state, move.big_two
        match chosen.WhichOneof("action"):
            case "play":
                cards = held_cards(chosen.play.cards, state.hands[seat])
                state.play(cards)
                self._waiting_views.pop(seat, None)
                event = views.played_event(seat, cards, state.suits, state.straights)
            case "pass_turn":
                state.pass_turn()
                event = views.passed_event(seat)
            case _:
                raise foreign_move("Big Two")
        self.step += 1
        if state.over:
            self.result = self._settle()
        return [event]

    def _settle(self) -> Result:
        stake_cents = self.setup.stake_cents
        explained = views.explanation(self.state, self.setup.options["penalty"], stake_cents)
        payments = [(each.from_seat, each.to_seat, each.cents) for each in explained.payments]
        payouts_cents = net(SEATS, payments)
        return Result(
            payouts_cents=payouts_cents,
            points=tuple(cents // stake_cents for cents in payouts_cents),
            explanation=Explanation(big_two=explained),
        )

    def to_act(self) -> tuple[int, ...]:
        return (self.state.turn,) if self.result is None else ()

    def encoded_public_view(self) -> encoded.PublicView:
        return views.public_view(self.state)

    def encoded_private_view(self, seat: int) -> encoded.PrivateView:
        state = self.state
        if seat == state.turn and self.result is None:
            return views.turn_view(state)
        if (view := self._waiting_views.get(seat)) is None:
            view = self._waiting_views[seat] = views.waiting_view(state.hands[seat], state.suits)
        return view

    def timeout_move(self, seat: int) -> Move:
        if self.state.may_pass:
            return Move(big_two=BigTwoMove(pass_turn=BigTwoMove.Pass()))
        lowest_single = mask_messages(self.state.legal_plays[0])
        return Move(big_two=BigTwoMove(play=BigTwoMove.Play(cards=lowest_single)))
