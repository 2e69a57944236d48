"""The lobby's process."""

from cardroom_lobby import directory
from cardroom_lobby.api import LobbyApi
from cardroom_lobby.settings import LobbySettings
from cardroom_proto.v1 import lobby_pb2
from cardroom_proto.v1.table_pb2 import Table
from cardroom_runtime.follower import follow_into
from cardroom_runtime.service import Service, run_service
from cardroom_runtime.settings import table_service
from cardroom_runtime.table_hosts import TableHosts


def run(settings: LobbySettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_lobby")
        for game in settings.games:
            await follow_into(service, database, table_service(game), Table, directory.apply)
        api = LobbyApi(settings, database, TableHosts(service))
        service.expose(lobby_pb2.DESCRIPTOR.services_by_name["LobbyService"], api)

    return run_service("lobby", settings, start)
