"""The lobby's settings."""

from cardroom_runtime.table_limit import TableLimitSettings


class LobbySettings(TableLimitSettings):
    """The lobby has none of its own."""
