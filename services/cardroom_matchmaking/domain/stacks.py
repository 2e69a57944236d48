"""The least stack of a ticket that may be seated with bots."""

from cardroom_games import configs, registry
from cardroom_matchmaking.domain.requests import TicketSpec
from cardroom_room.players.shortfalls import check_stack_for_bots


def check_stack(spec: TicketSpec, max_bot_stake_cents: int) -> None:
    """Refuses now what a table with bots would refuse after the wait."""
    if not spec.decline_bots and spec.stake_cents <= max_bot_stake_cents:
        game = registry.get(spec.game)
        least_cents = configs.least_stack_with_bots_cents(game, spec.stake_cents)
        check_stack_for_bots(spec.stack_cents, least_cents)
