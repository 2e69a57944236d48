"""The accounts process."""

from functools import partial
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from cardroom_accounts.api import AccountApi, DirectoryApi, LooksApi, OperatorApi, OperatorRecordApi
from cardroom_accounts.api.friends import FriendApi, FriendDirectoryApi
from cardroom_accounts.api.inbox import InboxApi, NotificationApi
from cardroom_accounts.api.notices import NoticeApi
from cardroom_accounts.api.token_issuer import TokenIssuer
from cardroom_accounts.domain.attempts import AttemptMaker
from cardroom_accounts.domain.credentials import CodeMaker
from cardroom_accounts.domain.email_rules import CodePolicy
from cardroom_accounts.domain.identities import SignInRules
from cardroom_accounts.domain.names import NameRules
from cardroom_accounts.domain.networks import NetworkHasher
from cardroom_accounts.domain.regions import Regions
from cardroom_accounts.jobs.chat_fetcher import ChatFetcher
from cardroom_accounts.jobs.name_review import review_names
from cardroom_accounts.jobs.retention import purge_forever
from cardroom_accounts.mail.letterhead import Letterhead
from cardroom_accounts.mail.mailer import Mailer
from cardroom_accounts.mail.status import mail_status
from cardroom_accounts.mail.transport import open_transport
from cardroom_accounts.metrics import keep_counting
from cardroom_accounts.pictures.converter import PictureConverter
from cardroom_accounts.providers.provider import open_providers
from cardroom_accounts.settings import AccountsSettings
from cardroom_accounts.store import scores
from cardroom_accounts.store.evidence import flags
from cardroom_accounts.store.sign_in.token_clock import SavedTokenClock
from cardroom_accounts.store.transactions import Store
from cardroom_proto.internal.v1 import accounts_pb2
from cardroom_proto.internal.v1 import friends_pb2 as friend_directory_pb2
from cardroom_proto.internal.v1 import inbox_pb2 as notification_pb2
from cardroom_proto.internal.v1.friends_pb2_grpc import RecordServiceStub
from cardroom_proto.internal.v1.leaderboard_pb2_grpc import SeasonServiceStub
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.operator.v1 import accounts_pb2 as operator_pb2
from cardroom_proto.operator.v1 import notices_pb2
from cardroom_proto.v1 import account_pb2, friends_pb2, inbox_pb2, looks_pb2
from cardroom_proto.v1.party_pb2_grpc import PartyServiceStub
from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceStub
from cardroom_room.players.news import PlayerNews
from cardroom_room.rpc.bundles import bundle_channel
from cardroom_room.service import Service, run_service
from cardroom_room.tables.hosts import TableHosts
from cardroom_runtime.feeds.follower import follow_into

SCORES_WINDOW_S = 0.8  # each batch is a synced write, and nobody waits for one


def run(settings: AccountsSettings) -> int:
    return run_service("accounts", settings, lambda service: _start(service, settings))


async def _start(service: Service, settings: AccountsSettings) -> None:
    database = await service.open_database("cardroom_accounts")
    store = Store(database, service.open_feed(database), PlayerNews(service).send)
    ledger = service.channel("ledger")
    token_key = settings.key("token_key")
    codes = CodeMaker(token_key)
    mailer = Mailer(store, codes, open_transport(settings), Letterhead(settings))
    converter = PictureConverter()
    service.on_stop.callback(converter.close)
    token_clock = SavedTokenClock(store)
    await token_clock.resume()
    token_issuer = TokenIssuer(
        store,
        token_clock,
        LedgerServiceStub(ledger),
        token_key,
        settings.access_token_seconds,
        settings.starting_chips_cents,
    )
    code_policy = CodePolicy(settings.email_code_seconds * 1000, settings.email_codes_an_hour)
    names = NameRules(settings.blocked_words, settings.allowed_words)
    regions = Regions(settings.regions)
    chat_fetcher = ChatFetcher(store, TableHosts(service, settings))
    issuers = {provider.issuer for provider in settings.identity_providers.values()}
    sign_in_rules = SignInRules(settings.guests, issuers)
    accounts = AccountApi(
        store=store,
        token_issuer=token_issuer,
        codes=codes,
        mailer=mailer,
        mail_status=partial(mail_status, settings, mailer),
        converter=converter,
        wallet=WalletServiceStub(ledger),
        parties=PartyServiceStub(service.channel("matchmaking")),
        code_policy=code_policy,
        chat_fetcher=chat_fetcher,
        names=names,
        regions=regions,
        seasons=SeasonServiceStub(bundle_channel(service.channel("leaderboard"))),
        network_hasher=NetworkHasher(token_key),
        network_kept_ms=settings.network_kept_ms,
        sign_in_rules=sign_in_rules,
        providers=open_providers(settings, service.on_stop),
        attempts=AttemptMaker(token_key),
        token_clock=token_clock,
    )
    record = OperatorRecordApi(store)
    service.keep_operator_call = lambda call: record.keep([call])
    directory = DirectoryApi(store, token_clock, sign_in_rules)
    service.expose(account_pb2.DESCRIPTOR.services_by_name["AccountService"], accounts)
    service.expose(looks_pb2.DESCRIPTOR.services_by_name["LooksService"], LooksApi(store))
    service.expose(inbox_pb2.DESCRIPTOR.services_by_name["InboxService"], InboxApi(store))
    service.expose(notices_pb2.DESCRIPTOR.services_by_name["NoticeService"], NoticeApi(store))
    service.expose(
        notification_pb2.DESCRIPTOR.services_by_name["NotificationService"], NotificationApi(store)
    )
    service.expose(accounts_pb2.DESCRIPTOR.services_by_name["PlayerDirectoryService"], directory)
    service.expose(accounts_pb2.DESCRIPTOR.services_by_name["OperatorRecordService"], record)
    service.expose(
        operator_pb2.DESCRIPTOR.services_by_name["AccountsOperatorService"],
        OperatorApi(accounts, ZoneInfo(settings.time_zone)),
    )
    service.expose(
        friends_pb2.DESCRIPTOR.services_by_name["FriendService"],
        FriendApi(store, settings.friend_limits, RecordServiceStub(ledger)),
    )
    service.expose(
        friend_directory_pb2.DESCRIPTOR.services_by_name["FriendDirectoryService"],
        FriendDirectoryApi(store),
    )
    for batcher in (*token_issuer.batchers, directory.batcher):
        service.spawn(batcher.run())
    await follow_into(
        service,
        database,
        "ledger",
        LedgerEvent,
        _apply,
        forget=scores.forget_all,
        window_s=SCORES_WINDOW_S,
    )
    service.spawn(mailer.run())
    service.spawn(mailer.keep_checking())
    service.spawn(chat_fetcher.run())
    service.spawn(review_names(store, names))
    service.spawn(keep_counting(store))
    service.spawn(purge_forever(store, database, settings))


def _apply(sql: sa.Connection, events: list[LedgerEvent]) -> None:
    scores.apply(sql, events)
    flags.file_all(sql, events)
