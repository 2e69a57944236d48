"""An Osphe hand as messages. None of them tells where in the deal a face-down card came."""

from collections.abc import Mapping
from functools import lru_cache

from cardroom_cards import FULL_DECK, cards_in
from cardroom_games._native import encoded_poker_hand
from cardroom_games.osphe.betting import Action, Bets, Bettor
from cardroom_games.osphe.pots import build_pots
from cardroom_games.osphe.ranking import height
from cardroom_games.osphe.rules import Dealt, OspheState, Phase, Showdown
from cardroom_games.poker import describe
from cardroom_games.views import card_field
from cardroom_proto.cards import card_message, card_messages
from cardroom_proto.v1 import osphe_pb2 as pb
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView
from cardroom_proto.wire import field, number

_PHASES = {phase: pb.OsphePhase.Value(f"OSPHE_PHASE_{phase.name}") for phase in Phase}
_ACTIONS = {None: pb.OSPHE_ACTION_UNSPECIFIED} | {
    action: pb.OspheAction.Value(f"OSPHE_ACTION_{action.name}") for action in Action
}
_RISING = sorted(cards_in(FULL_DECK), key=height)
_PUBLIC_ARM = PublicView.OSPHE_FIELD_NUMBER
_PRIVATE_ARM = PrivateView.OSPHE_FIELD_NUMBER
_PHASE = pb.OsphePublicView.PHASE_FIELD_NUMBER
_ROUND = pb.OsphePublicView.ROUND_FIELD_NUMBER
_TOTAL = pb.OsphePublicView.TOTAL_CENTS_FIELD_NUMBER
_HIGHEST_BET = pb.OsphePublicView.HIGHEST_BET_CENTS_FIELD_NUMBER
_FULL_RAISE = pb.OsphePublicView.FULL_RAISE_CENTS_FIELD_NUMBER
_HAND = pb.OsphePrivateView.HAND_FIELD_NUMBER
_CHOSEN_CARD = pb.OsphePrivateView.CHOSEN_CARD_FIELD_NUMBER
_showable_cards = card_field(pb.OsphePrivateView.SHOWABLE_CARDS_FIELD_NUMBER, _RISING)
_SEAT = pb.OsphePublicView.SEATS_FIELD_NUMBER
_face_down_cards = card_field(pb.OsphePrivateView.FACE_DOWN_CARDS_FIELD_NUMBER, _RISING)


def acted_event(seat: int, bettor: Bettor, added_cents: int) -> GameEvent:
    event = GameEvent()
    acted = event.osphe.acted
    acted.seat = seat
    acted.action = _ACTIONS[bettor.last_action]
    acted.added_cents = added_cents
    acted.bet_cents = bettor.bet_cents
    acted.all_in = bettor.stack_cents == 0
    return event


def shown_event(choices: Mapping[int, int]) -> GameEvent:
    return GameEvent(osphe=pb.OspheEvent(shown=pb.OspheEvent.Turned(cards=_seat_cards(choices))))


def dealer_event(happened: Dealt | Showdown) -> GameEvent:
    cards = _seat_cards(happened.cards)
    if isinstance(happened, Showdown):
        return GameEvent(osphe=pb.OspheEvent(showdown=pb.OspheEvent.Turned(cards=cards)))
    dealt = pb.OspheEvent.Dealt(round=happened.round, cards=cards)
    return GameEvent(osphe=pb.OspheEvent(dealt=dealt))


def public_view(state: OspheState) -> bytes:
    bets = state.bets
    seats = [
        _seat(
            face_down.bit_count(),
            tuple(face_up),
            bettor.stack_cents,
            bettor.bet_cents,
            bettor.paid_cents,
            bettor.folded,
            bettor.last_action,
        )
        for bettor, face_down, face_up in zip(
            bets.seats, state.face_down, state.face_up, strict=True
        )
    ]
    gathered_cents = [bettor.paid_cents - bettor.bet_cents for bettor in bets.seats]
    return field(
        _PUBLIC_ARM,
        number(_PHASE, _PHASES[state.phase]),
        number(_ROUND, state.round),
        number(_TOTAL, sum([bettor.paid_cents for bettor in bets.seats])),
        number(_HIGHEST_BET, bets.highest_cents),
        number(_FULL_RAISE, bets.full_raise_cents),
        _pots(tuple(gathered_cents), tuple(bets.unfolded)),
        *seats,
    )


# A move changes one seat, and the pots only when it ends a round.
@lru_cache(maxsize=20_000)
def _seat(
    face_down_count: int,
    face_up: tuple[int, ...],
    stack_cents: int,
    bet_cents: int,
    paid_cents: int,
    folded: bool,
    last_action: Action | None,
) -> bytes:
    seat = pb.OsphePublicView.Seat(
        face_down_count=face_down_count,
        face_up_cards=card_messages(face_up),
        stack_cents=stack_cents,
        bet_cents=bet_cents,
        paid_cents=paid_cents,
        folded=folded,
        last_action=_ACTIONS[last_action],
    )
    return field(_SEAT, seat.SerializeToString())


@lru_cache(maxsize=5_000)
def _pots(gathered_cents: tuple[int, ...], unfolded: tuple[int, ...]) -> bytes:
    view = pb.OsphePublicView()
    for pot in build_pots(gathered_cents, unfolded):
        view.pots.add(cents=pot.cents, eligible_seats=pot.eligible)
    return view.SerializeToString()


def waiting_view(face_down: int, cards: int) -> bytes:
    return field(_PRIVATE_ARM, _face_down_cards(face_down), field(_HAND, encoded_poker_hand(cards)))


def showing_view(face_down: int, cards: int, chosen: int | None) -> bytes:
    if chosen is None:
        choice = _showable_cards(face_down)
    else:
        choice = field(_CHOSEN_CARD, card_message(chosen).SerializeToString())
    hand = field(_HAND, encoded_poker_hand(cards))
    return field(_PRIVATE_ARM, _face_down_cards(face_down), hand, choice)


def betting_view(waiting: bytes, bets: Bets) -> bytes:
    view = PrivateView.FromString(waiting)
    turn = view.osphe.turn
    if call_cents := bets.call_cents():
        turn.call_cents = call_cents
    else:
        turn.may_check = True
    if raise_range := bets.raise_range_cents():
        turn.raise_range.least_cents, turn.raise_range.most_cents = raise_range
    turn.may_go_all_in = raise_range is not None or bets.all_in_is_a_call()
    return view.SerializeToString()


def explanation(state: OspheState) -> pb.OspheExplanation:
    explained = pb.OspheExplanation(showdown=len(state.bets.unfolded) > 1)
    for seat, bettor in enumerate(state.bets.seats):
        finish = explained.seats.add(paid_cents=bettor.paid_cents, folded=bettor.folded)
        if explained.showdown and not bettor.folded:
            describe(finish.hand, state.cards(seat))
    for pot, shares_cents, decided_by_suit in state.awards():
        awarded = explained.pots.add(
            cents=pot.cents,
            contributions_cents=pot.contributions_cents,
            eligible_seats=pot.eligible,
            returned=pot.cents == max(pot.contributions_cents),
            decided_by_suit=decided_by_suit,
        )
        for seat, cents in shares_cents.items():
            awarded.shares.add(seat=seat, cents=cents)
    return explained


def _seat_cards(cards: Mapping[int, int | None]) -> list[pb.OspheEvent.SeatCard]:
    return [
        pb.OspheEvent.SeatCard(seat=seat, card=None if card is None else card_message(card))
        for seat, card in sorted(cards.items())
    ]
