"""A Gong Zhu deal as messages."""

from functools import cache
from typing import cast

from cardroom_cards import card, cards_in
from cardroom_games.gong_zhu.rules import SEATS, GongZhuState, Play, Trick
from cardroom_games.gong_zhu.scoring import EXPOSABLE, POINTS_PER_STAKE
from cardroom_games.payments import differences
from cardroom_games.views import CardField
from cardroom_proto.cards import card_message, mask_messages
from cardroom_proto.v1 import gong_zhu_pb2 as pb
from cardroom_proto.v1.card_pb2 import SUIT_CLUBS, Suit
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView

_CARDS = CardField(pb.GongZhuPrivateView, "cards")
_LEGAL_CARDS = CardField(pb.GongZhuPrivateView, "legal_cards")
_SCORING_CARDS = CardField(pb.GongZhuPublicView.Pile, "scoring_cards")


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
        _SCORING_CARDS.fill(pile, cards_in(state.taken[seat]))
    view.opened_suits.extend(
        cast("Suit.ValueType", SUIT_CLUBS + suit)
        for suit in range(4)
        if state.opened >> card(0, suit) & 1
    )
    return view.SerializeToString()


def public_view(state: GongZhuState, unchanged: bytes) -> PublicView:
    """`unchanged` is what `between_tricks` gave for the present trick."""
    view = PublicView()
    table = view.gong_zhu
    table.MergeFromString(unchanged + b"".join(map(_in_trick, state.trick)))
    table.card_counts.extend([hand.bit_count() for hand in state.hands])
    if state.opening_card is not None:
        table.opening_card.CopyFrom(card_message(state.opening_card))
    return view


def exposing_view(hand: int, chosen: int | None) -> PrivateView:
    view = playing_view(hand, legal=0)
    if chosen is None:
        view.gong_zhu.may_expose = True
        view.gong_zhu.exposable_cards.extend(mask_messages(hand & EXPOSABLE))
    else:
        view.gong_zhu.chosen_cards.extend(mask_messages(chosen))
    return view


def playing_view(hand: int, legal: int) -> PrivateView:
    view = PrivateView()
    by_suit = sorted(cards_in(hand))
    _CARDS.fill(view.gong_zhu, by_suit)
    if legal:
        _LEGAL_CARDS.fill(view.gong_zhu, [card for card in by_suit if legal >> card & 1])
    return view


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
