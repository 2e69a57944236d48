"""Keeps the series in step with the settings, each with one open tournament."""

from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_OPERATOR, CANCEL_CAUSE_TABLES_LOST
from cardroom_tournament.domain import inputs
from cardroom_tournament.domain.tournament import Status
from cardroom_tournament.store import queries, series
from cardroom_tournament.store.transaction import Transaction


def follow_settings(transaction: Transaction) -> None:
    """An open tournament whose setting has changed or gone is still played, if it has entrants."""
    sql, wanted = transaction.sql, {each.id: each for each in transaction.settings.series}
    for tournament_id in queries.live_ids(sql, except_games=transaction.settings.games):
        transaction.apply(tournament_id, inputs.Cancel(CANCEL_CAUSE_TABLES_LOST))
    open_ids = series.open_tournament_ids(sql)
    for old in series.every(sql):
        if old.in_settings and old != wanted.get(old.id):
            series.delete(sql, old.id)
            if old.id in open_ids and _is_empty(transaction, open_ids[old.id]):
                transaction.apply(open_ids.pop(old.id), inputs.Cancel(CANCEL_CAUSE_OPERATOR))
    for each in wanted.values():
        series.put(sql, each)
    for each in series.every(sql):
        if each.id not in open_ids:
            transaction.open_next(each)


def _is_empty(transaction: Transaction, tournament_id: str) -> bool:
    counts = transaction.get(tournament_id).counts
    return not (counts[Status.IN] or counts[Status.PAYING])
