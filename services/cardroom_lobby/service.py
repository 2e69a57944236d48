"""The lobby's process."""

from cardroom_lobby.api import LobbyApi
from cardroom_lobby.directory import TableDirectory
from cardroom_lobby.inviter import Inviter
from cardroom_lobby.seater import Seater
from cardroom_lobby.settings import LobbySettings
from cardroom_lobby.table_follower import TableFollower
from cardroom_proto.internal.v1 import lobby_pb2 as internal_pb2
from cardroom_proto.v1 import lobby_pb2
from cardroom_room.service import Service, run_service
from cardroom_room.tables.hosts import TableHosts


def run(settings: LobbySettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_lobby")
        follower, hosts = TableFollower(service, database), TableHosts(service, settings)
        await follower.follow(settings.served_games)
        seater = Seater(service, database, follower, hosts, settings.max_tables_per_player)
        inviter = Inviter(hosts, service.channel("accounts"), settings.max_invitations_per_minute)
        api = LobbyApi(settings, database, follower, seater, hosts, inviter)
        service.expose(lobby_pb2.DESCRIPTOR.services_by_name["LobbyService"], api)
        directory = internal_pb2.DESCRIPTOR.services_by_name["TableDirectoryService"]
        service.expose(directory, TableDirectory(database))

    return run_service("lobby", settings, start)
