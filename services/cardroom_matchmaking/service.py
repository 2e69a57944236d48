"""The matchmaker's process."""

from cardroom_matchmaking import running_tables
from cardroom_matchmaking.admissions import Admissions
from cardroom_matchmaking.api import MatchmakingApi
from cardroom_matchmaking.matchmaker import Matchmaker
from cardroom_matchmaking.settings import MatchmakingSettings
from cardroom_matchmaking.store import Store
from cardroom_proto.internal.v1 import matchmaking_pb2 as presence_pb2
from cardroom_proto.v1 import matchmaking_pb2
from cardroom_proto.v1.table_pb2 import Table
from cardroom_runtime.follower import follow_into
from cardroom_runtime.service import Service, run_service
from cardroom_runtime.settings import table_service
from cardroom_runtime.table_hosts import TableHosts


def run(settings: MatchmakingSettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_matchmaking")
        store = Store(settings, database, service.open_feed(database).announce)
        for game in settings.games:
            await follow_into(service, database, table_service(game), Table, running_tables.apply)
        hosts = TableHosts(service)
        matchmaker = Matchmaker(service, store, hosts)
        admissions = Admissions(store)
        api = MatchmakingApi(
            store,
            admissions,
            matchmaker,
            hosts,
            leaderboard=service.channel("leaderboard"),
            ledger=service.channel("ledger"),
        )
        service.expose(matchmaking_pb2.DESCRIPTOR.services_by_name["MatchmakingService"], api)
        service.expose(presence_pb2.DESCRIPTOR.services_by_name["PresenceService"], api)
        service.spawn(admissions.run())
        service.spawn(matchmaker.match_forever())
        service.spawn(matchmaker.sweep_forever())

    return run_service("matchmaking", settings, start)
