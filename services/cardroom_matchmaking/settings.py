"""The matchmaker's settings."""

from typing import Self

from pydantic import Field, model_validator

from cardroom_room.settings import Settings
from cardroom_runtime.clock import DAY_MS


class MatchmakingSettings(Settings):
    ticket_bot_wait_ms: int = Field(
        5_000,
        ge=0,
        description="How long a ticket waits for a full table of people near its rating.",
    )
    ticket_expiry_ms: int = Field(
        120_000, le=DAY_MS, description="How long a ticket waits in all before it fails."
    )
    ticket_absence_ms: int = Field(
        15_000, ge=2_000, description="How long a ticket outlives its player's play stream."
    )
    ticket_retention_ms: int = Field(
        3_600_000, ge=0, le=30 * DAY_MS, description="How long a finished ticket can still be read."
    )
    ticket_rating_window: int = Field(
        100, ge=0, description="The widest spread of ratings that a new ticket accepts."
    )
    ticket_rating_window_per_s: int = Field(
        100, ge=0, description="How much that window widens with each second of waiting."
    )
    ticket_blocks_per_player: int = Field(
        10,
        ge=0,
        le=200,
        description="How many of a player's blocks, newest first, keep people apart in quick play.",
    )
    # All waiting players must fit among the parameters of one SQL statement.
    max_waiting_tickets: int = Field(
        20_000, ge=1, le=30_000, description="Past this many, new tickets are refused for now."
    )
    max_concurrent_seatings: int = Field(
        64, ge=1, description="How many seating calls one game's tables are sent at a time."
    )
    max_party_size: int = Field(
        6, ge=2, le=10, description="The most players in a party, counting those invited."
    )
    max_party_invitations_per_hour: int = Field(
        60, ge=1, description="How many invitations to parties a player may send, on each replica."
    )
    party_idle_ms: int = Field(
        DAY_MS // 2,
        ge=1_000,
        le=30 * DAY_MS,
        description="How long a party lasts without a change of its players or a new ticket.",
    )

    @model_validator(mode="after")
    def _bots_come_before_expiry(self) -> Self:
        if self.ticket_expiry_ms <= self.ticket_bot_wait_ms:
            raise ValueError("ticket_expiry_ms must be more than ticket_bot_wait_ms")
        return self
