"""A Gong Zhu turn as cards and masks, and those as moves."""

from dataclasses import dataclass

from cardroom_bots.interface import NoDecision
from cardroom_cards import FULL_DECK, suit_of
from cardroom_games.interface import Observation
from cardroom_proto.cards import card_message, mask_messages, read_card, read_mask
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.gong_zhu_pb2 import GongZhuMove


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn to play a card."""

    hand: int
    legal: list[int]
    trick: list[int]  # the lead first
    exposed: int

    @property
    def top_card(self) -> int:
        """The card that is taking the trick, which must have begun."""
        return max(card for card in self.trick if suit_of(card) == suit_of(self.trick[0]))


def is_exposing(observation: Observation) -> bool:
    return observation.private.gong_zhu.may_expose


def read_turn(observation: Observation) -> Turn:
    public, private = observation.public.gong_zhu, observation.private.gong_zhu
    if not private.legal_cards:
        raise NoDecision
    return Turn(
        hand=read_mask(private.cards),
        legal=[read_card(card) for card in private.legal_cards],
        trick=[read_card(play.card) for play in public.trick],
        exposed=read_mask(exposure.card for exposure in public.exposures),
    )


def unseen_cards(observation: Observation, hand: int) -> int:
    """The cards that the other three seats hold between them."""
    events = (event.gong_zhu for event in observation.history)
    played = read_mask(event.played.card for event in events if event.HasField("played"))
    return FULL_DECK ^ hand ^ played


def exposing(cards: int) -> Move:
    return Move(gong_zhu=GongZhuMove(expose=GongZhuMove.Expose(cards=mask_messages(cards))))


def playing(card: int) -> Move:
    return Move(gong_zhu=GongZhuMove(play=GongZhuMove.Play(card=card_message(card))))
