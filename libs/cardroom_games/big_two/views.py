"""A Big Two hand as messages."""

from functools import cache, lru_cache
from typing import cast

from cardroom_evaluator import big_two_classify, big_two_kind
from cardroom_games.big_two import penalties
from cardroom_games.big_two.rules import BigTwoState, rising
from cardroom_games.views import CardField
from cardroom_proto.v1 import big_two_pb2 as pb
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView
from cardroom_proto.wire import field, number

_CARDS = CardField(pb.BigTwoPrivateView, "cards")
_COMBINATION_CARDS = CardField(pb.BigTwoCombination, "cards")
_REMAINDER_CARDS = CardField(pb.BigTwoExplanation.Remainder, "cards")
_PUBLIC_ARM = PublicView.BIG_TWO_FIELD_NUMBER
_PRIVATE_ARM = PrivateView.BIG_TWO_FIELD_NUMBER
_CARD_COUNTS = pb.BigTwoPublicView.CARD_COUNTS_FIELD_NUMBER
_TO_BEAT = pb.BigTwoPublicView.TO_BEAT_FIELD_NUMBER
_TO_BEAT_SEAT = pb.BigTwoPublicView.TO_BEAT_SEAT_FIELD_NUMBER
_PASSED_SEATS = pb.BigTwoPublicView.PASSED_SEATS_FIELD_NUMBER
_MAY_PASS = pb.BigTwoPrivateView.MAY_PASS_FIELD_NUMBER


@lru_cache(maxsize=2_048)  # most plays are singles and pairs, which all tables then share
def played_event(seat: int, cards: int, suits: int) -> GameEvent:
    event = GameEvent()
    event.big_two.seat = seat
    event.big_two.played.MergeFromString(_combination(cards, suits))
    return event


@cache
def passed_event(seat: int) -> GameEvent:
    return GameEvent(big_two=pb.BigTwoEvent(seat=seat, passed=pb.BigTwoMove.Pass()))


def public_view(state: BigTwoState) -> bytes:
    """This and the next two are encoded. A list of numbers under 128 is packed as its bytes."""
    view = field(_CARD_COUNTS, bytes(map(int.bit_count, state.hands)))
    if state.to_beat:
        view += field(_TO_BEAT, _combination(state.to_beat, state.suits))
        view += number(_TO_BEAT_SEAT, state.last_player)
        view += field(_PASSED_SEATS, bytes(sorted(state.passed)))
    return field(_PUBLIC_ARM, view)


def own_cards(hand: int, suits: int) -> bytes:
    return _CARDS.encode(rising(hand, suits))


def private_view(cards: bytes, turn: BigTwoState | None) -> bytes:
    if turn is None:
        return field(_PRIVATE_ARM, cards)
    plays = [_legal_play(play, turn.suits) for play in turn.legal_plays]
    return field(_PRIVATE_ARM, cards, number(_MAY_PASS, turn.may_pass), *plays)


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
    return field(pb.BigTwoPrivateView.LEGAL_PLAYS_FIELD_NUMBER, _combination(cards, suits))


@cache  # a deck has fewer than 19,000 plays
def _combination(cards: int, suits: int) -> bytes:
    kind = big_two_kind(big_two_classify(cards, suits))
    combination = pb.BigTwoCombination(kind=cast("pb.BigTwoKind.ValueType", kind.value))
    _COMBINATION_CARDS.fill(combination, rising(cards, suits))
    return combination.SerializeToString()
