"""Channels to other services. Each unary call has a key and a deadline, and fails as `Refusal`."""

import asyncio
import math
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, Self, cast
from urllib.parse import quote

import grpc

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import DETAILS_HEADER, Refusal
from cardroom_runtime.config import tls
from cardroom_runtime.config.process_settings import ProcessSettings
from cardroom_runtime.rpc.headers import KEY_HEADER, OPERATOR_HEADER, REQUEST_ID_HEADER
from cardroom_runtime.rpc.observation import current_request_id
from cardroom_runtime.telemetry import tracing

Header = tuple[str, str]

DEADLINE_S = 5.0
REDIAL_EVERY_S = 1.0
_RETIRED_CALLS_S = 3_600.0  # as long as the longest deadline
MAX_MESSAGE_BYTES = 64 * 1024 * 1024
# A replica that gives this cause may be the only one that is cut off, so callers try another.
NO_DATABASE = "database"

_OPTIONS = (
    # gRPC would otherwise wait up to two minutes to find that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    # And 30 s to look its name up again, though a restarted container has a new address.
    ("grpc.dns_min_time_between_resolutions_ms", 500),
    ("grpc.keepalive_time_ms", 2_000),
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_channelz", 0),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
)
# gRPC would otherwise take the first of several addresses, and reuse its connection to that.
_TO_ANY_REPLICA = (
    ("grpc.service_config", '{"loadBalancingConfig":[{"pick_first":{"shuffleAddressList":true}}]}'),
    ("grpc.use_local_subchannel_pool", 1),
)


def open_channel(
    address: str, key: str, settings: ProcessSettings | None = None
) -> grpc.aio.Channel:
    """With `settings`, it speaks mutual TLS if they ask for that."""
    return _open(address, settings, [(KEY_HEADER, key)])


def operator_channel(
    settings: ProcessSettings, address: str, operator: str = ""
) -> grpc.aio.Channel:
    """For the operator's calls to the service at HOST:PORT, which logs `operator` as the actor."""
    headers = [(KEY_HEADER, settings.key("operator_key")), (OPERATOR_HEADER, quote(operator))]
    return _open(address, settings, headers)


def redial(channel: grpc.aio.Channel) -> bool:
    """Look the address up and connect afresh for later unary calls. False if done just now.

    gRPC does so only when a connection fails, and one to the wrong service does not.
    """
    return cast(_Channel, channel).redial()


def is_unreachable(channel: grpc.aio.Channel) -> bool:
    """Whether its last attempt to connect failed, so that calls fail at once until the next."""
    return cast(_Channel, channel).is_unreachable()


def context_headers() -> list[Header]:
    """What ties a call to the one that is being served: its request id, and its trace."""
    headers = [(REQUEST_ID_HEADER, request_id)] if (request_id := current_request_id()) else []
    if tracing.tracer is not None:
        headers += tracing.tracer.headers()
    return headers


def _open(
    address: str, settings: ProcessSettings | None, headers: list[Header]
) -> grpc.aio.Channel:
    def dial(options: tls.Options) -> grpc.aio.Channel:
        secure = settings and tls.internal_channel(settings, address, options)
        return secure or grpc.aio.insecure_channel(address, options)

    return cast(grpc.aio.Channel, _Channel(dial, headers))


class _Channel:
    """Wraps unary calls itself: one of gRPC's interceptors would cost each call another task."""

    def __init__(
        self, dial: Callable[[tls.Options], grpc.aio.Channel], headers: list[Header]
    ) -> None:
        self._dial = dial
        # Stubs bind their streams to the first for good.
        self._channel = self._for_unary = dial(_OPTIONS)
        self._headers = headers
        self._redialled_s = -math.inf
        self._closing: set[asyncio.Task[None]] = set()

    def redial(self) -> bool:
        if time.monotonic() < self._redialled_s + REDIAL_EVERY_S:
            return False
        self._redialled_s = time.monotonic()
        retired, self._for_unary = self._for_unary, self._dial((*_OPTIONS, *_TO_ANY_REPLICA))
        if retired is not self._channel:
            closing = asyncio.create_task(retired.close(_RETIRED_CALLS_S))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
        return True

    def is_unreachable(self) -> bool:
        return self._for_unary.get_state() is grpc.ChannelConnectivity.TRANSIENT_FAILURE

    async def close(self, grace: float | None = None) -> None:
        self._redialled_s = math.inf
        await self._for_unary.close(grace)
        await self._channel.close(grace)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._channel, name)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def unary_unary(
        self,
        method: str,
        request_serializer: Callable[[Any], bytes] | None = None,
        response_deserializer: Callable[[bytes], Any] | None = None,
        **_: object,
    ) -> Callable[..., "_Call"]:
        def call(
            request: object,
            *,
            timeout: float | None = None,
            metadata: Iterable[Header] | None = None,
            wait_for_ready: bool | None = None,
        ) -> _Call:
            headers = [*(metadata or ()), *self._headers, *context_headers()]
            send: Any = self._for_unary.unary_unary(
                method, request_serializer, response_deserializer
            )
            return _Call(
                self,
                send(
                    request,
                    timeout=timeout or DEADLINE_S,
                    metadata=grpc.aio.Metadata(*headers),
                    wait_for_ready=wait_for_ready,
                ),
            )

        return call


class _Call:
    """Under way from the moment that it is made, as gRPC's own calls are."""

    __slots__ = ("_call", "_channel")

    def __init__(self, channel: _Channel, call: "grpc.aio.UnaryUnaryCall[Any, Any]") -> None:
        self._channel = channel
        self._call = call

    def __getattr__(self, name: str) -> Any:
        return getattr(self._call, name)

    def __await__(self) -> Generator[Any, None, Any]:
        try:
            return (yield from self._call.__await__())
        except grpc.aio.AioRpcError as error:
            refusal = _refusal(error)
            if _is_misdialled(error) or refusal.metadata.get("cause") == NO_DATABASE:
                self._channel.redial()
            raise refusal from None


def _is_misdialled(error: grpc.aio.AioRpcError) -> bool:
    """Another service has the address; or the name was unknown, as a stopped container's is.

    After that, gRPC waits for up to two minutes before it asks again, and no option shortens it.
    """
    if DETAILS_HEADER in (error.trailing_metadata() or ()):
        return False
    is_unresolved = error.code() == grpc.StatusCode.UNAVAILABLE and "resol" in str(error.details())
    return is_unresolved or error.code() == grpc.StatusCode.UNIMPLEMENTED


def not_answering() -> Refusal:
    return Refusal(Reason.UNAVAILABLE, "A part of the server is not answering.")


def _refusal(error: grpc.aio.AioRpcError) -> Refusal:
    refusal = Refusal.from_rpc_error(error)
    if refusal.retryable and DETAILS_HEADER not in (error.trailing_metadata() or ()):
        # gRPC's own words name internal addresses, and refusals travel on to clients.
        return not_answering()
    return refusal
