"""The table service of one game."""

from cardroom_games import registry
from cardroom_proto.internal.v1 import table_host_pb2
from cardroom_proto.v1 import history_pb2
from cardroom_runtime.service import Service, run_service
from cardroom_runtime.settings import table_service
from cardroom_table.api import TableHostApi
from cardroom_table.commands import Commands
from cardroom_table.history_api import HistoryApi
from cardroom_table.host import Host
from cardroom_table.people import People
from cardroom_table.settings import TableSettings


def run(settings: TableSettings, game: str) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_table")
        host = Host(service, settings, registry.get(game), database)
        people = People(service, host)
        commands = Commands(host, people)
        service.expose(
            table_host_pb2.DESCRIPTOR.services_by_name["TableHostService"],
            TableHostApi(host, people, commands),
        )
        service.expose(
            history_pb2.DESCRIPTOR.services_by_name["HistoryService"],
            HistoryApi(database, host, people),
        )
        await host.renew()
        service.on_stop.push_async_callback(host.give_up_leases)
        for work in (host.keep_leases, host.spread_outages, host.sweep_closed, commands.relay_chat):
            service.spawn(work())

    return run_service(table_service(game), settings, start)
