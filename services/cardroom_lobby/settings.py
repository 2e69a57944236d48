"""The lobby's settings."""

from pydantic import Field

from cardroom_room.settings import Settings
from cardroom_room.tables.limit import TableLimitSettings


class LobbySettings(TableLimitSettings, Settings):
    max_invitations_per_minute: int = Field(
        20, ge=1, description="How many invitations to a table a player may send to friends."
    )
