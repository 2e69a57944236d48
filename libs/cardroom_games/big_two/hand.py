"""Big Two's rules behind the `Hand` interface."""

from cardroom_games.big_two import views
from cardroom_games.big_two.rules import SEATS, BigTwoState
from cardroom_games.interface import Result, Setup
from cardroom_games.moves import foreign_move, held_cards
from cardroom_games.payments import net
from cardroom_games.views import EncodingHand
from cardroom_proto.cards import mask_messages
from cardroom_proto.v1.big_two_pb2 import BigTwoMove
from cardroom_proto.v1.game_pb2 import Explanation, GameEvent, Move


class BigTwoHand(EncodingHand):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = BigTwoState(setup)
        self._private_views = [b""] * SEATS  # a move changes only its seat's and the next to act

    def _apply(self, seat: int, move: Move) -> list[GameEvent]:
        state = self.state
        match move.big_two.WhichOneof("action"):
            case "play":
                cards = held_cards(move.big_two.play.cards, state.hands[seat])
                state.play(cards)
                event = views.played_event(seat, cards, state.suits)
            case "pass_turn":
                state.pass_turn()
                event = views.passed_event(seat)
            case _:
                raise foreign_move("Big Two")
        self.step += 1
        self._private_views[seat] = self._private_views[state.turn] = b""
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

    def encoded_public_view(self) -> bytes:
        return views.public_view(self.state)

    def encoded_private_view(self, seat: int) -> bytes:
        if not (view := self._private_views[seat]):
            is_to_act = seat == self.state.turn and self.result is None
            view = views.private_view(self.state, seat, is_to_act=is_to_act)
            self._private_views[seat] = view
        return view

    def timeout_move(self, seat: int) -> Move:
        if self.state.may_pass:
            return Move(big_two=BigTwoMove(pass_turn=BigTwoMove.Pass()))
        lowest_single = mask_messages(self.state.legal_plays[0])
        return Move(big_two=BigTwoMove(play=BigTwoMove.Play(cards=lowest_single)))
