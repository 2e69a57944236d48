"""A Big Two hand as messages."""

from functools import cache
from typing import cast

from cardroom_evaluator import big_two_classify, big_two_kind
from cardroom_games.big_two import penalties
from cardroom_games.big_two.rules import BigTwoState, rising
from cardroom_games.views import CardField
from cardroom_proto.v1 import big_two_pb2 as pb
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView
from cardroom_proto.wire import field, tag

_CARDS = CardField(pb.BigTwoPrivateView, "cards")
_COMBINATION_CARDS = CardField(pb.BigTwoCombination, "cards")
_REMAINDER_CARDS = CardField(pb.BigTwoExplanation.Remainder, "cards")


def played_event(seat: int, cards: int, suits: int) -> GameEvent:
    event = GameEvent()
    event.big_two.seat = seat
    event.big_two.played.MergeFromString(_combination(cards, suits))
    return event


@cache
def passed_event(seat: int) -> GameEvent:
    return GameEvent(big_two=pb.BigTwoEvent(seat=seat, passed=pb.BigTwoMove.Pass()))


def public_view(state: BigTwoState) -> PublicView:
    view = PublicView()
    table = view.big_two
    table.card_counts.extend([hand.bit_count() for hand in state.hands])
    if state.to_beat:
        table.to_beat.MergeFromString(_combination(state.to_beat, state.suits))
        table.to_beat_seat = state.last_player
        table.passed_seats.extend(sorted(state.passed))
    return view


def waiting_view(hand: int, suits: int) -> PrivateView:
    view = PrivateView()
    _CARDS.fill(view.big_two, rising(hand, suits))
    return view


def turn_view(waiting: PrivateView, state: BigTwoState) -> PrivateView:
    view, suits = PrivateView(), state.suits
    view.CopyFrom(waiting)
    own = view.big_two
    own.MergeFromString(b"".join([_legal_play(play, suits) for play in state.legal_plays]))
    own.may_pass = state.may_pass
    return view


def explanation(state: BigTwoState, penalty: str, stake_cents: int) -> pb.BigTwoExplanation:
    explained = pb.BigTwoExplanation(winner_seat=state.last_player)
    for hand in state.hands:
        counted = penalties.counted_as(hand.bit_count(), penalty)
        _REMAINDER_CARDS.fill(explained.remainders.add(counted=counted), rising(hand, state.suits))
    for payment in penalties.payments([hand.bit_count() for hand in state.hands], penalty):
        explained.payments.add(
            from_seat=payment.payer,
            to_seat=payment.payee,
            difference=payment.difference,
            doubled=payment.doubled,
            cents=payment.stakes * stake_cents,
        )
    return explained


@cache
def _legal_play(cards: int, suits: int) -> bytes:
    return field(tag(pb.BigTwoPrivateView.LEGAL_PLAYS_FIELD_NUMBER), _combination(cards, suits))


@cache  # a deck has fewer than 19,000 plays
def _combination(cards: int, suits: int) -> bytes:
    kind = big_two_kind(big_two_classify(cards, suits))
    combination = pb.BigTwoCombination(kind=cast("pb.BigTwoKind.ValueType", kind.value))
    _COMBINATION_CARDS.fill(combination, rising(cards, suits))
    return combination.SerializeToString()
