"""The lobby's settings."""

from cardroom_runtime.settings import Settings


class LobbySettings(Settings):
    """The lobby needs only what all services share."""
