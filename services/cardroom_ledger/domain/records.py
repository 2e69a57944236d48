"""Adds up one player's record against each of some others."""

from collections.abc import Iterable

from cardroom_ledger.domain.past_hands import PastHand
from cardroom_ledger.domain.shares import flows
from cardroom_proto.v1.friends_pb2 import FriendRecord


class Records:
    def __init__(self, player_id: str, other_ids: Iterable[str]) -> None:
        self._player_id = player_id
        self._records = {id_: FriendRecord(player_id=id_) for id_ in other_ids if id_ != player_id}

    def add(self, hand: PastHand) -> None:
        if not hand.was_paid or hand.annulment is not None or hand.event.against_house:
            return
        payouts_cents = {seat.player_id: seat.payout_cents for seat in hand.event.hand.seats}
        own_cents = payouts_cents[self._player_id]
        for other_id, their_cents in payouts_cents.items():
            if other_id in self._records:
                record = self._records[other_id]
                record.hand_count += 1
                record.ahead_count += own_cents > their_cents
                record.behind_count += own_cents < their_cents
        for loser, winner, cents in flows(hand.event):
            if winner == self._player_id and loser in self._records:
                self._records[str(loser)].net_cents += cents
            elif loser == self._player_id and winner in self._records:
                self._records[str(winner)].net_cents -= cents

    def most_played_first(self) -> list[FriendRecord]:
        played = [record for record in self._records.values() if record.hand_count]
        return sorted(played, key=lambda record: -record.hand_count)
