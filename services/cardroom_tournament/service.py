"""The tournament service's process."""

from cardroom_room.service import Service, run_service
from cardroom_room.topology import TOURNAMENT
from cardroom_tournament.settings import TournamentSettings


def run(settings: TournamentSettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_tournament")
        service.open_feed(database)

    return run_service(TOURNAMENT, settings, start)
