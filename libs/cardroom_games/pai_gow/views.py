"""A Pai Gow Poker hand as messages."""

from collections.abc import Sequence

from cardroom_games._native import encoded_poker_hand
from cardroom_games.pai_gow.bets import Settlement
from cardroom_games.pai_gow.house_way import Rule, house_way_among
from cardroom_games.pai_gow.splits import Split, legal_splits
from cardroom_games.views import card_field
from cardroom_proto.v1 import pai_gow_pb2 as pb
from cardroom_proto.v1.game_pb2 import PrivateView, PublicView
from cardroom_proto.wire import field

BETTING_VIEW = PublicView(
    pai_gow=pb.PaiGowPublicView(phase=pb.PAI_GOW_PHASE_BETTING)
).SerializeToString()
WAITING_VIEW = PrivateView(pai_gow=pb.PaiGowPrivateView()).SerializeToString()

_PRIVATE_ARM = PrivateView.PAI_GOW_FIELD_NUMBER
_HOUSE_WAY = pb.PaiGowPrivateView.HOUSE_WAY_FIELD_NUMBER
_CHOSEN = pb.PaiGowPrivateView.CHOSEN_FIELD_NUMBER
_cards = card_field(pb.PaiGowPrivateView.CARDS_FIELD_NUMBER)
_LEGAL_SPLIT = pb.PaiGowPrivateView.LEGAL_SPLITS_FIELD_NUMBER
_LOW = pb.PaiGowSplit.LOW_FIELD_NUMBER
_HIGH = pb.PaiGowSplit.HIGH_FIELD_NUMBER
_OUTCOMES = {1: pb.PAI_GOW_OUTCOME_WIN, 0: pb.PAI_GOW_OUTCOME_PUSH, -1: pb.PAI_GOW_OUTCOME_LOSS}


def public_view(bets_cents: Sequence[int], explained: pb.PaiGowExplanation | None) -> bytes:
    view = PublicView()
    table = view.pai_gow
    table.phase = pb.PAI_GOW_PHASE_SETTING if explained is None else pb.PAI_GOW_PHASE_OVER
    table.bets_cents.extend(bets_cents)
    if explained is not None:
        table.splits.extend(seat.split for seat in explained.seats)
        table.dealer.CopyFrom(explained.dealer)
    return view.SerializeToString()


def setting_view(hand: int, wheel: int) -> bytes:
    splits = legal_splits(hand, wheel)
    house_way = field(_HOUSE_WAY, _encoded(house_way_among(hand, splits)[0]))
    legal = [field(_LEGAL_SPLIT, _encoded(split)) for split in splits]
    return field(_PRIVATE_ARM, _cards(hand), house_way, *legal)


def set_view(split: Split) -> bytes:
    cards = _cards(split.low | split.high)
    return field(_PRIVATE_ARM, cards, field(_CHOSEN, _encoded(split)))


def dealer_explanation(dealer: Split, rule: Rule) -> pb.PaiGowExplanation:
    """Without the seats."""
    explained = pb.PaiGowExplanation(
        dealer_rule=pb.PaiGowHouseRule.Value(f"PAI_GOW_HOUSE_RULE_{rule.name}")
    )
    _describe(explained.dealer, dealer)
    return explained


def seat_explanation(
    bet_cents: int, split: Split, dealer: Split, settlement: Settlement
) -> pb.PaiGowExplanation.Seat:
    explained = pb.PaiGowExplanation.Seat(
        low=_comparison(split.low_key, dealer.low_key),
        high=_comparison(split.high_key, dealer.high_key),
        outcome=_OUTCOMES[settlement.points],
        bet_cents=bet_cents,
        commission_cents=settlement.commission_cents,
        payout_cents=settlement.payout_cents,
    )
    _describe(explained.split, split)
    return explained


def _comparison(key: int, dealer_key: int) -> pb.PaiGowComparison.ValueType:
    if key == dealer_key:
        return pb.PAI_GOW_COMPARISON_EQUAL
    return pb.PAI_GOW_COMPARISON_HIGHER if key > dealer_key else pb.PAI_GOW_COMPARISON_LOWER


def _describe(message: pb.PaiGowSplit, split: Split) -> None:
    message.MergeFromString(_encoded(split))


def _encoded(split: Split) -> bytes:
    return field(_LOW, encoded_poker_hand(split.low)) + field(_HIGH, encoded_poker_hand(split.high))
