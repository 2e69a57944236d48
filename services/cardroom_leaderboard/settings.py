"""The leaderboard's own settings."""

from pydantic import Field

from cardroom_runtime.settings import Settings


class LeaderboardSettings(Settings):
    leaderboard_checkpoint_s: float = Field(
        60.0,
        gt=0,
        description="The time between saves of the boards. After a crash, what came later is read "
        "again from the ledger.",
    )
