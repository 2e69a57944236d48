"""A Big Two hand as messages."""

from functools import cache, lru_cache
from itertools import repeat
from typing import cast

from cardroom_evaluator import big_two_classify, big_two_kind
from cardroom_games.big_two import penalties
from cardroom_games.big_two.rules import RISING_DECKS, BigTwoState
from cardroom_games.views import card_field
from cardroom_proto.v1 import big_two_pb2 as pb
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView
from cardroom_proto.wire import field, number

_cards, _combination_cards, _remainder_cards = (
    {suits: card_field(message.CARDS_FIELD_NUMBER, deck) for suits, deck in RISING_DECKS.items()}
    for message in (pb.BigTwoPrivateView, pb.BigTwoCombination, pb.BigTwoExplanation.Remainder)
)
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
    """A list of numbers under 128 is packed as its bytes."""
    counts = field(_CARD_COUNTS, bytes(map(int.bit_count, state.hands)))
    if not state.to_beat:
        return field(_PUBLIC_ARM, counts)
    return field(
        _PUBLIC_ARM,
        counts,
        field(_TO_BEAT, _combination(state.to_beat, state.suits)),
        number(_TO_BEAT_SEAT, state.last_player),
        field(_PASSED_SEATS, bytes(sorted(state.passed))),
    )


def private_view(state: BigTwoState, seat: int, *, is_to_act: bool) -> bytes:
    suits = state.suits
    cards = _cards[suits](state.hands[seat])
    if not is_to_act:
        return field(_PRIVATE_ARM, cards)
    plays = map(_legal_play, state.legal_plays, repeat(suits))
    return field(_PRIVATE_ARM, cards, number(_MAY_PASS, state.may_pass), *plays)


def explanation(state: BigTwoState, penalty: str, stake_cents: int) -> pb.BigTwoExplanation:
    explained = pb.BigTwoExplanation(winner_seat=state.last_player)
    for hand in state.hands:
        counted = penalties.counted_as(hand.bit_count(), penalty)
        remainder = explained.remainders.add(counted=counted)
        remainder.MergeFromString(_remainder_cards[state.suits](hand))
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
    return combination.SerializeToString() + _combination_cards[suits](cards)
