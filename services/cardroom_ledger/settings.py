"""The ledger's own settings."""

from pydantic import Field

from cardroom_games import registry
from cardroom_games.options import complete
from cardroom_ledger.checks import MAX_CENTS
from cardroom_runtime.settings import Settings


class LedgerSettings(Settings):
    daily_top_up_cents: int | None = Field(
        None,
        ge=0,
        le=MAX_CENTS,
        description="What a player with less is topped up to, once a UTC day. By default, enough "
        "for the lowest stake of every game that is hosted. 0 turns the top-up off.",
    )
    ledger_audit_interval_s: float = Field(
        6 * 3600, ge=0, description="The time between the ledger's own audits. 0 turns them off."
    )

    def top_up_to_cents(self) -> int:
        if self.daily_top_up_cents is not None:
            return self.daily_top_up_cents
        games = map(registry.get, self.games)
        needs = (game.needed_cents(min(game.stakes_cents), complete(game, {})) for game in games)
        return max(needs, default=0)
