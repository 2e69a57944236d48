"""The tournament service's settings."""

from cardroom_room.settings import Settings


class TournamentSettings(Settings):
    pass
