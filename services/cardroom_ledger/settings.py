"""The ledger's own settings."""

from typing import Annotated

from pydantic import Field, field_validator
from pydantic_settings import NoDecode

from cardroom_ledger.domain.checks import MAX_CENTS
from cardroom_room.tables.limit import TableLimitSettings


class LedgerSettings(TableLimitSettings):
    daily_top_up_cents: int | None = Field(
        None,
        ge=0,
        le=MAX_CENTS,
        description="What a player with less is topped up to, at most once a day. By default, "
        "enough for the lowest stake of every game that is hosted. 0 turns the top-up off.",
    )
    daily_rewards_cents: Annotated[tuple[int, ...], NoDecode] = Field(
        (10_000, 15_000, 20_000, 25_000, 30_000, 40_000, 50_000),
        max_length=31,
        description="The daily reward on each day of a streak, with commas between. Later days get "
        "the last. 0 turns the reward off.",
    )
    daily_reward_pause_days: int = Field(
        7,
        ge=0,
        le=365,
        description="How long a player who is flagged for feeding chips to another gets no daily "
        "reward. 0 never pauses it.",
    )
    ledger_audit_interval_s: float = Field(
        6 * 3600, ge=0, description="The time between the ledger's own audits. 0 turns them off."
    )

    @field_validator("daily_rewards_cents", mode="before")
    @classmethod
    def _split_rewards(cls, amounts: object) -> object:
        if isinstance(amounts, str):
            return amounts.strip(" []").replace(",", " ").split()
        return [amounts] if isinstance(amounts, int | float) else amounts

    @field_validator("daily_rewards_cents")
    @classmethod
    def _are_rewards(cls, amounts: tuple[int, ...]) -> tuple[int, ...]:
        if amounts == (0,):
            return ()
        if not all(0 < cents <= MAX_CENTS for cents in amounts):
            raise ValueError(f"must be amounts from 1 to {MAX_CENTS}, or a single 0 for no reward")
        return amounts

    def top_up_to_cents(self, entry_cents: int) -> int:
        return entry_cents if self.daily_top_up_cents is None else self.daily_top_up_cents
