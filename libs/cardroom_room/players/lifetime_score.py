"""What a hand adds to each player's lifetime score.

Accounts sums it to unlock card looks, and the leaderboard ranks it within its limits on farming.
Both recount old hands by this rule, so a change must leave those with the score that they had.
"""

from cardroom_proto.internal.v1.ledger_pb2 import Settle

FOR_PLAYING = 10
FOR_EACH_SEAT_BEATEN = 5

# Alone against the house a hand takes seconds: at the full rate, no other game would be worth it.
FOR_PLAYING_THE_HOUSE = 1
FOR_BEATING_THE_HOUSE = 1


def score_gains(hand: Settle, *, against_house: bool) -> list[int]:
    """By seat."""
    if hand.voided or not hand.ranked:
        return [0] * len(hand.seats)
    rising = sorted(seat.points for seat in hand.seats)

    def gain(points: int) -> int:
        if against_house:
            return FOR_PLAYING_THE_HOUSE + (FOR_BEATING_THE_HOUSE if points > 0 else 0)
        return FOR_PLAYING + FOR_EACH_SEAT_BEATEN * rising.index(points)

    return [0 if seat.bot else gain(seat.points) for seat in hand.seats]
