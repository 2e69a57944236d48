"""Channels to other services. Each unary call has a key and a deadline, and fails as `Refusal`."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, Self, cast
from urllib.parse import quote

import grpc

from cardroom_proto.refusals import DETAILS_HEADER, Refusal
from cardroom_runtime import tls, tracing
from cardroom_runtime.callers import KEY_HEADER, OPERATOR_HEADER, REQUEST_ID_HEADER
from cardroom_runtime.observation import current_request_id
from cardroom_runtime.settings import Settings

Header = tuple[str, str]

DEADLINE_S = 5.0
MAX_MESSAGE_BYTES = 64 * 1024 * 1024

_OPTIONS = (
    # gRPC would otherwise wait up to two minutes to find that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.keepalive_time_ms", 2_000),
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_channelz", 0),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
)


def open_channel(address: str, key: str, settings: Settings | None = None) -> grpc.aio.Channel:
    """With `settings`, it speaks mutual TLS if they ask for that."""
    return _open(address, settings, [(KEY_HEADER, key)])


def operator_channel(settings: Settings, address: str, operator: str = "") -> grpc.aio.Channel:
    """For the operator's calls to the service at HOST:PORT, which logs `operator` as the actor."""
    headers = [(KEY_HEADER, settings.key("operator_key")), (OPERATOR_HEADER, quote(operator))]
    return _open(address, settings, headers)


def context_headers() -> list[Header]:
    """What ties a call to the one that is being served: its request id, and its trace."""
    headers = [(REQUEST_ID_HEADER, request_id)] if (request_id := current_request_id()) else []
    if tracing.tracer is not None:
        headers += tracing.tracer.headers()
    return headers


def _open(address: str, settings: Settings | None, headers: list[Header]) -> grpc.aio.Channel:
    if settings is not None and (credentials := tls.internal_channel_credentials(settings)):
        options = (*_OPTIONS, *tls.internal_channel_options(settings))
        channel = grpc.aio.secure_channel(address, credentials, options)
    else:
        channel = grpc.aio.insecure_channel(address, _OPTIONS)
    return cast(grpc.aio.Channel, _Channel(channel, headers))


class _Channel:
    """Wraps unary calls itself: one of gRPC's interceptors would cost each call another task."""

    def __init__(self, channel: grpc.aio.Channel, headers: list[Header]) -> None:
        self._channel = channel
        self._headers = headers

    def __getattr__(self, name: str) -> Any:
        return getattr(self._channel, name)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._channel.close(None)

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
            send: Any = self._channel.unary_unary(method, request_serializer, response_deserializer)
            return _Call(
                send(
                    request,
                    timeout=timeout or DEADLINE_S,
                    metadata=grpc.aio.Metadata(*headers),
                    wait_for_ready=wait_for_ready,
                )
            )

        return call


class _Call:
    """Under way from the moment that it is made, as gRPC's own calls are."""

    __slots__ = ("_call",)

    def __init__(self, call: "grpc.aio.UnaryUnaryCall[Any, Any]") -> None:
        self._call = call

    def __getattr__(self, name: str) -> Any:
        return getattr(self._call, name)

    def __await__(self) -> Generator[Any, None, Any]:
        try:
            return (yield from self._call.__await__())
        except grpc.aio.AioRpcError as error:
            raise _refusal(error) from None


def not_answering() -> Refusal:
    return Refusal("UNAVAILABLE", "A part of the server is not answering.")


def _refusal(error: grpc.aio.AioRpcError) -> Refusal:
    refusal = Refusal.from_rpc_error(error)
    if refusal.retryable and DETAILS_HEADER not in (error.trailing_metadata() or ()):
        # gRPC's own words name internal addresses, and refusals travel on to clients.
        return not_answering()
    return refusal
