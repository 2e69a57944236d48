"""An Osphe hand as messages. None of them tells where in the deal a face-down card came."""

from collections.abc import Mapping
from functools import lru_cache

from cardroom_cards import cards_in
from cardroom_games.osphe.betting import Action, Bets, Bettor
from cardroom_games.osphe.pots import build_pots
from cardroom_games.osphe.ranking import height
from cardroom_games.osphe.rules import Dealt, OspheState, Phase, Showdown
from cardroom_games.poker import describe
from cardroom_games.views import CardField
from cardroom_proto.cards import card_message
from cardroom_proto.v1 import osphe_pb2 as pb
from cardroom_proto.v1.game_pb2 import GameEvent, PrivateView, PublicView
from cardroom_proto.wire import field

_PHASES = {phase: pb.OsphePhase.Value(f"OSPHE_PHASE_{phase.name}") for phase in Phase}
_ACTIONS = {None: pb.OSPHE_ACTION_UNSPECIFIED} | {
    action: pb.OspheAction.Value(f"OSPHE_ACTION_{action.name}") for action in Action
}
_SEAT = pb.OsphePublicView.SEATS_FIELD_NUMBER
_FACE_UP_CARDS = CardField(pb.OsphePublicView.Seat, "face_up_cards")
_FACE_DOWN_CARDS = CardField(pb.OsphePrivateView, "face_down_cards")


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


def public_view(state: OspheState) -> PublicView:
    bets = state.bets
    view = PublicView()
    table = view.osphe
    table.phase = _PHASES[state.phase]
    table.round = state.round
    table.total_cents = sum(bettor.paid_cents for bettor in bets.seats)
    table.highest_bet_cents = bets.highest_cents
    table.full_raise_cents = bets.full_raise_cents
    parts = [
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
    gathered_cents = tuple(bettor.paid_cents - bettor.bet_cents for bettor in bets.seats)
    table.MergeFromString(b"".join(parts) + _pots(gathered_cents, tuple(bets.unfolded)))
    return view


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
        stack_cents=stack_cents,
        bet_cents=bet_cents,
        paid_cents=paid_cents,
        folded=folded,
        last_action=_ACTIONS[last_action],
    )
    return field(_SEAT, seat.SerializeToString() + _FACE_UP_CARDS.encode(face_up))


@lru_cache(maxsize=5_000)
def _pots(gathered_cents: tuple[int, ...], unfolded: tuple[int, ...]) -> bytes:
    view = pb.OsphePublicView()
    for pot in build_pots(gathered_cents, unfolded):
        view.pots.add(cents=pot.cents, eligible_seats=pot.eligible)
    return view.SerializeToString()


def waiting_view(face_down: int, cards: int) -> PrivateView:
    view = PrivateView()
    _FACE_DOWN_CARDS.fill(view.osphe, sorted(cards_in(face_down), key=height))
    describe(view.osphe.hand, cards)
    return view


def showing_view(face_down: int, cards: int, chosen: int | None) -> PrivateView:
    view = waiting_view(face_down, cards)
    if chosen is None:
        view.osphe.showable_cards.extend(view.osphe.face_down_cards)
    else:
        view.osphe.chosen_card.CopyFrom(card_message(chosen))
    return view


def betting_view(waiting: PrivateView, bets: Bets) -> PrivateView:
    view = PrivateView()
    view.CopyFrom(waiting)
    turn = view.osphe.turn
    if call_cents := bets.call_cents():
        turn.call_cents = call_cents
    else:
        turn.may_check = True
    if raise_range := bets.raise_range_cents():
        turn.raise_range.least_cents, turn.raise_range.most_cents = raise_range
    turn.may_go_all_in = raise_range is not None or bets.all_in_is_a_call()
    return view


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
