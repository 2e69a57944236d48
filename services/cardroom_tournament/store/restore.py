"""The tournament service's part in restoring a backup, before any service has started."""

import sqlalchemy as sa

from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_RESTORED
from cardroom_tournament.domain import inputs
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store import queries
from cardroom_tournament.store.transaction import Transaction


def after_restore(connection: sa.Connection) -> None:
    """Cancel each tournament that had not ended. The service makes the calls when it starts.

    With no game on offer no series opens its next one here, and the service does that too.
    """
    transaction = Transaction(connection, TournamentSettings.model_construct(games=()), {})
    for tournament_id in queries.live_ids(connection):
        transaction.apply(tournament_id, inputs.Cancel(CANCEL_CAUSE_RESTORED))
    transaction.finish()
