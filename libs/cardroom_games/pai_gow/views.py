"""A Pai Gow Poker hand as messages."""

from cardroom_cards import cards_in
from cardroom_games.pai_gow.bets import Settlement
from cardroom_games.pai_gow.house_way import Rule, house_way
from cardroom_games.pai_gow.splits import Split, legal_splits
from cardroom_games.poker import encoded
from cardroom_games.views import CardField
from cardroom_proto.v1 import pai_gow_pb2 as pb
from cardroom_proto.v1.game_pb2 import PrivateView
from cardroom_proto.wire import field

_CARDS = CardField(pb.PaiGowPrivateView, "cards")
_LEGAL_SPLIT = pb.PaiGowPrivateView.LEGAL_SPLITS_FIELD_NUMBER
_LOW = pb.PaiGowSplit.LOW_FIELD_NUMBER
_HIGH = pb.PaiGowSplit.HIGH_FIELD_NUMBER
_OUTCOMES = {1: pb.PAI_GOW_OUTCOME_WIN, 0: pb.PAI_GOW_OUTCOME_PUSH, -1: pb.PAI_GOW_OUTCOME_LOSS}


def setting_view(hand: int, wheel: int) -> PrivateView:
    view = PrivateView()
    _CARDS.fill(view.pai_gow, cards_in(hand))
    splits = [field(_LEGAL_SPLIT, _encoded(split)) for split in legal_splits(hand, wheel)]
    view.pai_gow.MergeFromString(b"".join(splits))
    _describe(view.pai_gow.house_way, house_way(hand, wheel)[0])
    return view


def set_view(split: Split) -> PrivateView:
    view = PrivateView()
    _CARDS.fill(view.pai_gow, cards_in(split.low | split.high))
    _describe(view.pai_gow.chosen, split)
    return view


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
    return field(_LOW, encoded(split.low)) + field(_HIGH, encoded(split.high))
