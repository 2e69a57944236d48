"""Lifetime scores, worked out from the hands on the ledger's feed."""

from collections import Counter

import sqlalchemy as sa

from cardroom_accounts.store.schema import lifetime_scores
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_room.players.lifetime_score import score_gains

# As text, which both databases spell alike, so that it is built once.
_ADD = sa.text(
    "INSERT INTO lifetime_scores (player_id, score) VALUES (:player_id, :gain)"
    " ON CONFLICT (player_id) DO UPDATE SET score = lifetime_scores.score + excluded.score"
)


def apply(sql: sa.Connection, events: list[LedgerEvent]) -> None:
    gains: Counter[str] = Counter()
    for event in events:
        for hand, sign in ((event.hand, 1), (event.annulled_hand, -1)):
            by_seat = score_gains(hand, against_house=event.against_house)
            for seat, gain in zip(hand.seats, by_seat, strict=True):
                if gain:
                    gains[seat.player_id] += sign * gain
    if gains:
        sql.execute(_ADD, [{"player_id": id_, "gain": gain} for id_, gain in gains.items()])


def forget_all(sql: sa.Connection) -> None:
    """Before the ledger's feed is read from the start."""
    sql.execute(lifetime_scores.delete())


def of_player(sql: sa.Connection, player_id: str) -> int:
    query = sa.select(lifetime_scores.c.score).where(lifetime_scores.c.player_id == player_id)
    return sql.execute(query).scalar() or 0
