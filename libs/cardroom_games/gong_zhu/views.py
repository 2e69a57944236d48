"""A Gong Zhu deal as messages."""

from functools import cache
from typing import cast

from cardroom_cards import FULL_DECK, card, cards_in
from cardroom_games.gong_zhu.rules import SEATS, GongZhuState, Play, Trick
from cardroom_games.gong_zhu.scoring import EXPOSABLE, POINTS_PER_STAKE
from cardroom_games.payments import differences
from cardroom_games.views import card_field
from cardroom_proto.cards import card_message, mask_messages
from cardroom_proto.v1 import gong_zhu_pb2 as pb
from cardroom_proto.v1.card_pb2 import SUIT_CLUBS, Suit
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView
from cardroom_proto.wire import field

_PUBLIC_ARM = PublicView.GONG_ZHU_FIELD_NUMBER
_PRIVATE_ARM = PrivateView.GONG_ZHU_FIELD_NUMBER
_CARD_COUNTS = pb.GongZhuPublicView.CARD_COUNTS_FIELD_NUMBER
_OPENING_CARD = pb.GongZhuPublicView.OPENING_CARD_FIELD_NUMBER
_MAY_EXPOSE = pb.GongZhuPrivateView(may_expose=True).SerializeToString()
_exposable_cards = card_field(pb.GongZhuPrivateView.EXPOSABLE_CARDS_FIELD_NUMBER)
_chosen_cards = card_field(pb.GongZhuPrivateView.CHOSEN_CARDS_FIELD_NUMBER)
_BY_SUIT = sorted(cards_in(FULL_DECK))
_cards = card_field(pb.GongZhuPrivateView.CARDS_FIELD_NUMBER, _BY_SUIT)
_legal_cards = card_field(pb.GongZhuPrivateView.LEGAL_CARDS_FIELD_NUMBER, _BY_SUIT)
_scoring_cards = card_field(pb.GongZhuPublicView.Pile.SCORING_CARDS_FIELD_NUMBER)


def exposed_event(state: GongZhuState) -> GameEvent:
    exposed = pb.GongZhuEvent.Exposed(exposures=_exposures(state))
    return GameEvent(gong_zhu=pb.GongZhuEvent(exposed=exposed))


@cache
def played_event(play: Play) -> GameEvent:
    return GameEvent(gong_zhu=pb.GongZhuEvent(played=_play(play)))


def trick_event(trick: Trick) -> GameEvent:
    return GameEvent(gong_zhu=pb.GongZhuEvent(trick_taken=_trick(trick)))


def between_tricks(state: GongZhuState) -> bytes:
    """The part of the public view that stays the same through a trick, encoded."""
    view = pb.GongZhuPublicView(exposures=_exposures(state))
    if state.exposing:
        view.phase = pb.GONG_ZHU_PHASE_EXPOSING
    else:
        view.phase = pb.GONG_ZHU_PHASE_OVER if state.over else pb.GONG_ZHU_PHASE_PLAYING
    leader_is_secret = state.exposing and state.opening_card is not None
    if not state.over and not leader_is_secret:
        view.leader_seat = state.leader
    if state.last_trick is not None:
        view.last_trick.CopyFrom(_trick(state.last_trick))
    for seat in range(SEATS):
        pile = view.piles.add(points=state.score(seat).points)
        pile.MergeFromString(_scoring_cards(state.taken[seat]))
    view.opened_suits.extend(
        cast("Suit.ValueType", SUIT_CLUBS + suit)
        for suit in range(4)
        if state.opened >> card(0, suit) & 1
    )
    return view.SerializeToString()


def public_view(state: GongZhuState, unchanged: bytes) -> bytes:
    """`unchanged` is what `between_tricks` gave for the present trick."""
    view = field(_CARD_COUNTS, bytes(map(int.bit_count, state.hands)))  # packed, as all are small
    if state.opening_card is not None:
        view += field(_OPENING_CARD, card_message(state.opening_card).SerializeToString())
    return field(_PUBLIC_ARM, unchanged, view, *map(_in_trick, state.trick))


def exposing_view(hand: int, chosen: int | None) -> bytes:
    if chosen is None:
        choice = _MAY_EXPOSE + _exposable_cards(hand & EXPOSABLE)
    else:
        choice = _chosen_cards(chosen)
    return field(_PRIVATE_ARM, _cards(hand), choice)


def playing_view(hand: int, legal: int) -> bytes:
    return field(_PRIVATE_ARM, _cards(hand), _legal_cards(legal))


def explanation(state: GongZhuState, stake_cents: int) -> pb.GongZhuExplanation:
    explained = pb.GongZhuExplanation(exposures=_exposures(state), pig_taker_seat=state.pig_taker)
    for seat in range(SEATS):
        score = state.score(seat)
        explained.scores.add(
            scoring_cards=mask_messages(state.taken[seat]),
            hearts_points=score.hearts,
            pig_points=score.pig,
            sheep_points=score.sheep,
            multiplier=score.multiplier,
            lone_transformer_points=score.lone_transformer,
            all_hearts=score.all_hearts,
            grand_slam=score.grand_slam,
            points=score.points,
        )
    for payer, payee, difference in differences([score.points for score in explained.scores]):
        cents = difference * stake_cents // POINTS_PER_STAKE
        explained.payments.add(from_seat=payer, to_seat=payee, difference=difference, cents=cents)
    return explained


def _exposures(state: GongZhuState) -> list[pb.GongZhuExposure]:
    return [
        pb.GongZhuExposure(seat=seat, card=card_message(card), automatic=automatic)
        for seat, card, automatic in state.exposures
    ]


@cache
def _play(play: Play) -> pb.GongZhuPlay:
    return pb.GongZhuPlay(seat=play.seat, card=card_message(play.card))


@cache
def _in_trick(play: Play) -> bytes:
    return pb.GongZhuPublicView(trick=[_play(play)]).SerializeToString()


def _trick(trick: Trick) -> pb.GongZhuTrick:
    return pb.GongZhuTrick(plays=map(_play, trick.plays), taker_seat=trick.taker)
