"""Who may be seated together, and by what rules under the operator's settings."""

import json
from functools import cache
from typing import NamedTuple

from cardroom_games import configs, options, registry
from cardroom_matchmaking.domain.grouping import QueueRules
from cardroom_matchmaking.settings import MatchmakingSettings
from cardroom_proto.v1.table_pb2 import TABLE_KIND_MATCHED, TABLE_KIND_PARTY, TableConfig
from cardroom_room.players.ids import ORDINARY_REALM

NEWCOMER_RATING = 1_000
DEFAULT_TERMS = ""


class Queue(NamedTuple):
    """One of the operator's queues at one stake. Tickets and tables meet only within one."""

    game: str
    stake_cents: int
    realm: str = ORDINARY_REALM
    name: str = configs.STANDARD_QUEUE
    terms: str = DEFAULT_TERMS
    for_parties: bool = False  # its tables are the unranked ones that parties open

    @property
    def of_parties(self) -> "Queue":
        return self._replace(for_parties=True)


def rules_of(queue: Queue, settings: MatchmakingSettings) -> QueueRules:
    game = registry.get(queue.game)
    return QueueRules(
        target_seats=game.usual_seats,
        fewest_seats=min(game.seat_counts),
        bots_allowed=queue.stake_cents <= settings.max_bot_stake_cents,
        wait_ms=settings.ticket_bot_wait_ms,
        window=settings.ticket_rating_window,
        window_per_s=settings.ticket_rating_window_per_s,
    )


def is_offered(queue: Queue, settings: MatchmakingSettings) -> bool:
    """False once the operator has removed the queue or the stake, or changed the terms."""
    offered = settings.queues_by_game[queue.game].get(queue.name)
    return (
        offered is not None
        and queue.stake_cents in offered.stakes_cents
        and queue.terms == terms_of(offered.config(queue.stake_cents))
    )


def terms_of(config: TableConfig) -> str:
    """A table's turn time and options, as text that is equal only for equal terms.

    Defaults are left out, so that the text still holds when a game gains an option.
    """
    changed = options.changed(registry.get(config.game), config.options)
    if not changed and config.turn_seconds == configs.DEFAULT_TURN_SECONDS:
        return DEFAULT_TERMS
    return json.dumps([config.turn_seconds, changed])


@cache
def table_config(queue: Queue) -> TableConfig:
    """It comes from the tickets and not the settings, so that players get what they asked for."""
    seconds, changed = (
        json.loads(queue.terms) if queue.terms else (configs.DEFAULT_TURN_SECONDS, {})
    )
    kind = TABLE_KIND_PARTY if queue.for_parties else TABLE_KIND_MATCHED
    asked = TableConfig(game=queue.game, options=changed, kind=kind, queue=queue.name)
    asked.stake_cents = queue.stake_cents
    return configs.resolve(asked, configs.Offer((queue.stake_cents,), (seconds,), seconds))
