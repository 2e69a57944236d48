"""Lifetime scores, summed from the ledger's feed."""

from collections import Counter

import sqlalchemy as sa

from cardroom_accounts.schema import lifetime_scores
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_runtime.database import insert


def add_gains(sql: sa.Connection, events: list[LedgerEvent]) -> None:
    gains: Counter[str] = Counter()
    for event in events:
        for seat, gain in zip(event.hand.seats, event.score_gains, strict=False):
            if gain and not seat.bot:
                gains[seat.player_id] += gain
    if not gains:
        return
    statement = insert(sql, lifetime_scores)
    sql.execute(
        statement.on_conflict_do_update(
            index_elements=["player_id"],
            set_={"score": lifetime_scores.c.score + statement.excluded.score},
        ),
        [{"player_id": player_id, "score": gain} for player_id, gain in gains.items()],
    )


def of_player(sql: sa.Connection, player_id: str) -> int:
    query = sa.select(lifetime_scores.c.score).where(lifetime_scores.c.player_id == player_id)
    return sql.execute(query).scalar() or 0
