"""The tournament service's process."""

from cardroom_proto.operator.v1 import tournament_pb2 as operator_pb2
from cardroom_proto.v1 import tournament_pb2
from cardroom_room.service import Service, run_service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.topology import TOURNAMENT
from cardroom_tournament.api.operator import OperatorApi
from cardroom_tournament.api.players import TournamentApi
from cardroom_tournament.api.reads import Reads
from cardroom_tournament.director import Director
from cardroom_tournament.jobs import feeds, metrics
from cardroom_tournament.jobs.ticker import Ticker
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store import offers


def run(settings: TournamentSettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_tournament")
        hosts = TableHosts(service, settings)
        director = Director(service, settings, database, hosts)
        await director.run(offers.follow_settings)
        for game in settings.served_games:
            await feeds.follow_tables(service, database, director, game)
        await feeds.follow_accounts(service, database, director)
        service.spawn(Ticker(service, database, director, hosts).run())
        service.spawn(metrics.show_forever(service, database, director, settings.served_games))
        reads = Reads(service, database, hosts)
        api = TournamentApi(service, database, director, reads)
        service.expose(tournament_pb2.DESCRIPTOR.services_by_name["TournamentService"], api)
        service.expose(
            operator_pb2.DESCRIPTOR.services_by_name["TournamentOperatorService"],
            OperatorApi(database, director, reads, settings.games),
        )

    return run_service(TOURNAMENT, settings, start)
