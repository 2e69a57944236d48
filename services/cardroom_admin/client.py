"""Calls the services' operator APIs, with retries."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self, cast

import grpc

from cardroom_admin.discovery import check_access
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from cardroom_proto.operator.v1.events_pb2_grpc import EventServiceStub
from cardroom_proto.operator.v1.keys_pb2_grpc import KeyServiceStub
from cardroom_proto.operator.v1.leaderboard_pb2_grpc import LeaderboardOperatorServiceStub
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_proto.operator.v1.notices_pb2_grpc import NoticeServiceStub
from cardroom_proto.operator.v1.shop_pb2_grpc import ShopServiceStub
from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceStub
from cardroom_proto.operator.v1.tournament_pb2_grpc import TournamentOperatorServiceStub
from cardroom_proto.operator.v1.webhooks_pb2_grpc import WebhookServiceStub
from cardroom_proto.paging import paged
from cardroom_proto.refusals import Refusal
from cardroom_room.rpc.operator_log import ACTION_HEADER
from cardroom_room.rpc.redirects import follow_redirects
from cardroom_room.settings import Settings
from cardroom_room.topology import TOURNAMENT, table_service
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.feeds.bus import Bus, connected_bus
from cardroom_runtime.rpc.client import operator_channel

if TYPE_CHECKING:
    from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceAsyncStub
    from cardroom_proto.operator.v1.events_pb2_grpc import EventServiceAsyncStub
    from cardroom_proto.operator.v1.keys_pb2_grpc import KeyServiceAsyncStub
    from cardroom_proto.operator.v1.leaderboard_pb2_grpc import LeaderboardOperatorServiceAsyncStub
    from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceAsyncStub
    from cardroom_proto.operator.v1.notices_pb2_grpc import NoticeServiceAsyncStub
    from cardroom_proto.operator.v1.shop_pb2_grpc import ShopServiceAsyncStub
    from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceAsyncStub
    from cardroom_proto.operator.v1.tournament_pb2_grpc import TournamentOperatorServiceAsyncStub
    from cardroom_proto.operator.v1.webhooks_pb2_grpc import WebhookServiceAsyncStub

PATIENCE_S = 5.0


class AdminClient:
    """Every operator's call is safe to repeat, so these repeat for a while if need be."""

    def __init__(self, settings: Settings, operator: str, *, prints_json: bool = False) -> None:
        self.settings = settings
        self.operator = operator
        self.prints_json = prints_json
        # Sent with every call, so that the services record theirs as parts of that action.
        self.action_id = ""
        self._channels: dict[str, grpc.aio.Channel] = {}
        self._on_exit = AsyncExitStack()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._on_exit.aclose()

    @property
    def accounts(self) -> "AccountsOperatorServiceAsyncStub":
        return AccountsOperatorServiceStub(self._channel("accounts"))

    @property
    def accounts_once(self) -> "AccountsOperatorServiceAsyncStub":
        """Its calls are not repeated."""
        return AccountsOperatorServiceStub(self._channel("accounts", patience_s=0))

    @property
    def notices(self) -> "NoticeServiceAsyncStub":
        return NoticeServiceStub(self._channel("accounts"))

    @property
    def keys(self) -> "KeyServiceAsyncStub":
        return KeyServiceStub(self._channel("backoffice"))

    @property
    def ledger(self) -> "LedgerOperatorServiceAsyncStub":
        return LedgerOperatorServiceStub(self._channel("ledger"))

    @property
    def shop(self) -> "ShopServiceAsyncStub":
        return ShopServiceStub(self._channel("ledger"))

    @property
    def leaderboard(self) -> "LeaderboardOperatorServiceAsyncStub":
        return LeaderboardOperatorServiceStub(self._channel("leaderboard"))

    @property
    def tournaments(self) -> "TournamentOperatorServiceAsyncStub":
        return TournamentOperatorServiceStub(self._channel(TOURNAMENT))

    @property
    def events(self) -> "EventServiceAsyncStub":
        return EventServiceStub(self._channel("backoffice"))

    @property
    def webhooks(self) -> "WebhookServiceAsyncStub":
        return WebhookServiceStub(self._channel("backoffice"))

    def tables(self, game: str, patience_s: float = PATIENCE_S) -> "TableOperatorServiceAsyncStub":
        self.games(game)
        return TableOperatorServiceStub(self._channel(table_service(game), patience_s))

    def games(self, only: str | None = None) -> tuple[str, ...]:
        if only is not None and only not in self.settings.served_games:
            hosted = ", ".join(self.settings.served_games)
            raise StartupError(f"This room hosts {hosted}, and not {only!r}.")
        return self.settings.served_games if only is None else (only,)

    async def open_bus(self) -> Bus:
        check_access(self.settings, "nats_token")
        return await self._on_exit.enter_async_context(connected_bus(self.settings))

    def _channel(self, service: str, patience_s: float = PATIENCE_S) -> grpc.aio.Channel:
        check_access(self.settings, "operator_key")
        return cast(grpc.aio.Channel, _RetryingChannel(self, service, patience_s))

    def channel_to(self, address: str) -> grpc.aio.Channel:
        if address not in self._channels:
            self._channels[address] = operator_channel(self.settings, address, self.operator)
            self._on_exit.push_async_callback(self._channels[address].close)
        return self._channels[address]


class _RetryingChannel:
    """As much of a channel as a stub needs. It follows a table host's redirect to the owner."""

    def __init__(self, client: AdminClient, service: str, patience_s: float) -> None:
        self._client = client
        self._service = service
        self._address = client.settings.address(service)
        self._patience_s = patience_s

    def unary_unary(self, method: str, **codecs: Any) -> Callable[..., Awaitable[Any]]:
        async def call(request: object, timeout: float | None = None) -> Any:  # noqa: ASYNC109
            async def send(address: str) -> Any:
                stub: Any = self._client.channel_to(address).unary_unary(method, **codecs)
                headers = [(ACTION_HEADER, self._client.action_id)]
                return await stub(request, timeout=timeout, metadata=headers)

            give_up_at_s = time.monotonic() + self._patience_s
            address, backoff = self._address, Backoff()
            while True:
                try:
                    return await follow_redirects(send, address)
                except Refusal as refusal:
                    if not refusal.retryable:
                        raise
                    if time.monotonic() >= give_up_at_s:
                        problem = f"No answer from {self._service} at {address}: {refusal.message}"
                        raise Refusal(refusal.reason, problem) from None
                await asyncio.sleep(backoff.delay_s())

        return call


async def first(limit: int, call: Callable[[Any], Any], request: Any, field: str) -> list[Any]:
    """Up to `limit` items of a paged list, or all of them if it is 0."""
    request.page_size = min(limit or 1_000, 1_000)
    return [item async for item in paged(call, request, attrgetter(field), limit or None)]
