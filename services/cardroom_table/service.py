"""The table service of one game."""

import secrets
from functools import lru_cache

from cardroom_games import registry
from cardroom_proto.internal.v1 import table_host_pb2
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.operator.v1 import table_pb2
from cardroom_proto.v1 import history_pb2
from cardroom_room.service import Service, run_service
from cardroom_room.text.word_lists import WordList
from cardroom_room.topology import table_service
from cardroom_table.api.commands import Commands
from cardroom_table.api.history_api import HistoryApi
from cardroom_table.api.host_api import TableHostApi
from cardroom_table.api.operator_api import TableOperatorApi
from cardroom_table.cluster.housekeeping import keep_house
from cardroom_table.cluster.lease_manager import LeaseManager
from cardroom_table.domain.table import Phase
from cardroom_table.host.host import Environment, Host
from cardroom_table.host.profiles import Profiles
from cardroom_table.host.review_runner import ReviewRunner
from cardroom_table.host.steady_clock import SteadyClock
from cardroom_table.host.watchdog import WATCHDOG
from cardroom_table.settings import TableSettings

FEED_WINDOW_S = 0.2  # each announcement wakes five services, and most of them write
BLOCKS_A_TABLE = 1_000  # of Python's memory, with room to spare


def run(settings: TableSettings, game: str) -> int:
    async def start(service: Service) -> None:
        WATCHDOG.start()
        database = await service.open_database("cardroom_table")
        blocked_words = WordList(settings.blocked_words, settings.allowed_words)
        # Everyone who opens a table asks for the same last lines.
        mask = lru_cache(maxsize=4_096)(blocked_words.mask)
        environment = Environment(
            address=settings.table_host_address or settings.reachable_address(service.grpc_port),
            database=database,
            feed=service.open_feed(database, window_s=FEED_WINDOW_S),
            ledger=LedgerServiceStub(service.channel("ledger")),
            clock=SteadyClock(),
            entropy=secrets.token_bytes,
            mask_words=mask,
            spawn=service.spawn,
        )
        host = Host(settings, registry.get(game), environment)
        service.explained_blocks = lambda: BLOCKS_A_TABLE * host.table_count()
        _show_gauges(host)
        lease_manager = LeaseManager(service, host, database)
        profiles = Profiles(service, host)
        commands = Commands(host, profiles.blocks)
        reviews = ReviewRunner(settings)
        service.expose(
            table_host_pb2.DESCRIPTOR.services_by_name["TableHostService"],
            TableHostApi(database, host, lease_manager, profiles, commands),
        )
        service.expose(
            history_pb2.DESCRIPTOR.services_by_name["HistoryService"],
            HistoryApi(database, host, profiles, mask, reviews),
        )
        service.expose(
            table_pb2.DESCRIPTOR.services_by_name["TableOperatorService"],
            TableOperatorApi(database, host, profiles),
        )
        service.spawn(keep_house(host, database))
        service.spawn(reviews.run())
        await lease_manager.begin()

    return run_service(table_service(game), settings, start)


def _show_gauges(host: Host) -> None:
    host.metrics.show(
        tables=host.open_table_count,
        players=lambda: sum(not s.bot for live in host.tables() for s in list(live.table.seats)),
        unsettled_hands=lambda: sum(live.table.phase is Phase.SETTLING for live in host.tables()),
        shards=lambda: sum(shard.loaded for shard in list(host.shards.values())),
        maintenance=lambda: host.uptime.maintenance_notice is not None,
        link_backlog_frames=lambda: sum(link.backlog for link in list(host.uptime.links)),
        outbox_operations=host.outbox.size,
        outbox_lag_seconds=host.outbox.lag_s,
    )
