"""Puts the ledger together."""

from collections.abc import Mapping, Sequence
from zoneinfo import ZoneInfo

from prometheus_client import Counter

from cardroom_ledger.api.internal import LedgerApi
from cardroom_ledger.api.operator import OperatorApi
from cardroom_ledger.api.records import RecordApi
from cardroom_ledger.api.shop import ShopApi
from cardroom_ledger.api.wallet import WalletApi
from cardroom_ledger.domain.books import Policy
from cardroom_ledger.domain.orders import Order
from cardroom_ledger.jobs import dumping_monitor
from cardroom_ledger.jobs.annuller import Annuller
from cardroom_ledger.jobs.auditor import Auditor
from cardroom_ledger.jobs.debt_collector import DebtCollector
from cardroom_ledger.settings import LedgerSettings
from cardroom_ledger.store import entries
from cardroom_ledger.store.batches import commit_batch, tune_writer
from cardroom_proto.internal.v1 import friends_pb2, ledger_pb2
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.operator.v1 import ledger_pb2 as operator_pb2
from cardroom_proto.operator.v1 import shop_pb2
from cardroom_proto.v1 import wallet_pb2
from cardroom_room.service import Service, run_service
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.clock import DAY_MS, now_ms

# A batch holds the ledger's lock, and its events go out in one NATS message.
BATCH_ORDERS = 1_000
WAITING_ORDERS_BOUND = 20_000
FEED_WINDOW_S = 0.2

TRANSFERS = Counter("cardroom_ledger_transfers", "Transfers booked, hands included.")
REFUSALS = Counter("cardroom_ledger_refusals", "Operations refused, by reason.", ["reason"])


def run(
    settings: LedgerSettings,
    house_games: frozenset[str],
    entry_cents: int,
    table_hosts: Mapping[str, str],
) -> int:
    """`entry_cents` is enough to sit down at any game that the room hosts.

    `table_hosts` has the address of each game's hosts.
    """
    zone = ZoneInfo(settings.time_zone)
    policy = Policy(
        top_up_to_cents=settings.top_up_to_cents(entry_cents),
        house_games=house_games,
        max_open_holds=settings.max_tables_per_player,
        zone=zone,
        rewards_cents=settings.daily_rewards_cents,
    )

    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_ledger")
        await database.write(tune_writer)
        feed = service.open_feed(database, window_s=FEED_WINDOW_S)
        feed.read_page = entries.read_page

        def announce(page: FeedPage) -> None:
            feed.announce(page)
            TRANSFERS.inc(page.through - page.after)

        async def commit(orders: Sequence[Order]) -> list[ledger_pb2.Outcome]:
            outcomes, page = await database.write(
                lambda connection: commit_batch(connection, orders, policy, now_ms())
            )
            announce(page)
            for outcome in outcomes:
                if outcome.HasField("refusal"):
                    REFUSALS.labels(outcome.refusal.reason).inc()
            return outcomes

        commits = Batcher(
            "ledger", commit, batch_bound=BATCH_ORDERS, waiting_bound=WAITING_ORDERS_BOUND
        )
        auditor = Auditor(database)
        annuller = Annuller(database, announce, service.spawn)
        collector = DebtCollector(database, table_hosts, service.channel_to)
        accounts = service.channel("accounts")
        reward_pause_ms = settings.daily_reward_pause_days * DAY_MS
        service.spawn(commits.run())
        service.spawn(collector.collect_forever())
        service.spawn(annuller.finish_forever())
        service.spawn(dumping_monitor.watch_forever(database, announce, reward_pause_ms))
        service.spawn(dumping_monitor.forget_forever(database))
        service.spawn(auditor.show_totals_forever())
        if settings.ledger_audit_interval_s:
            service.spawn(auditor.audit_every(settings.ledger_audit_interval_s))
        service.expose(
            ledger_pb2.DESCRIPTOR.services_by_name["LedgerService"],
            LedgerApi(database, commits, policy),
        )
        service.expose(
            friends_pb2.DESCRIPTOR.services_by_name["RecordService"], RecordApi(database)
        )
        service.expose(
            wallet_pb2.DESCRIPTOR.services_by_name["WalletService"],
            WalletApi(database, commits, policy),
        )
        service.expose(
            operator_pb2.DESCRIPTOR.services_by_name["LedgerOperatorService"],
            OperatorApi(database, commits, auditor, annuller, accounts, zone),
        )
        service.expose(
            shop_pb2.DESCRIPTOR.services_by_name["ShopService"],
            ShopApi(database, commits, collector, accounts),
        )

    return run_service("ledger", settings, start)
