"""Channels to other services. Each unary call has a key and a deadline, and fails as `Refusal`."""

from typing import Any

import grpc
import structlog

from cardroom_proto.refusals import DETAILS_HEADER, Refusal
from cardroom_runtime.callers import KEY_HEADER, REQUEST_ID_HEADER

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
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
)


class _Conventions(grpc.aio.UnaryUnaryClientInterceptor):
    def __init__(self, key: str) -> None:
        self._key = key

    async def intercept_unary_unary(
        self, continuation: Any, client_call_details: grpc.aio.ClientCallDetails, request: Any
    ) -> Any:
        headers = grpc.aio.Metadata(*(client_call_details.metadata or ()), (KEY_HEADER, self._key))
        if request_id := structlog.contextvars.get_contextvars().get("request_id"):
            headers.add(REQUEST_ID_HEADER, request_id)
        details = grpc.aio.ClientCallDetails(
            client_call_details.method,
            client_call_details.timeout or DEADLINE_S,
            headers,
            client_call_details.credentials,
            client_call_details.wait_for_ready,
        )
        try:
            return await (await continuation(details, request))
        except grpc.aio.AioRpcError as error:
            raise _refusal(error) from None


def _refusal(error: grpc.aio.AioRpcError) -> Refusal:
    refusal = Refusal.from_rpc_error(error)
    if refusal.retryable and DETAILS_HEADER not in (error.trailing_metadata() or ()):
        # gRPC's own words name internal addresses, and refusals travel on to clients.
        return Refusal("UNAVAILABLE", "A part of the server is not answering.")
    return refusal


def open_channel(address: str, key: str) -> grpc.aio.Channel:
    return grpc.aio.insecure_channel(address, _OPTIONS, interceptors=[_Conventions(key)])
