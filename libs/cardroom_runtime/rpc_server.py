"""Serves plain async methods over gRPC: checks the caller, maps refusals, and keeps metrics."""

import re
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any

import grpc
import structlog
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from prometheus_client import Counter, Histogram

from cardroom_proto.refusals import DETAILS_HEADER, Refusal
from cardroom_runtime.callers import REQUEST_ID_HEADER, Caller

Context = grpc.aio.ServicerContext[Any, Any]
Admit = Callable[[str, Mapping[str, str], str], Caller]
Handler = Callable[..., Awaitable[Any]]

CALLS = Counter("cardroom_calls", "Calls served, by outcome.", ["method", "reason"])
CALL_SECONDS = Histogram("cardroom_call_seconds", "Time to serve a unary call.", ["method"])

_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)

log = structlog.get_logger()


def method_path(method: MethodDescriptor) -> str:
    return f"/{method.containing_service.full_name}/{method.name}"


def handlers_of(descriptor: ServiceDescriptor, api: object) -> dict[str, Handler]:
    """The method of `api` for each call: `GetBalance` is served by `get_balance`."""
    return {
        method.name: getattr(api, re.sub(r"(?<!^)(?=[A-Z])", "_", method.name).lower())
        for method in descriptor.methods
    }


def rpc_handler(
    descriptor: ServiceDescriptor, handlers: Mapping[str, Handler], admit: Admit
) -> grpc.GenericRpcHandler:
    """A unary handler takes (request, caller). A stream's takes its context, and moves bytes."""
    return grpc.method_handlers_generic_handler(
        descriptor.full_name,
        {
            method.name: (_stream if method.client_streaming else _unary)(
                method, handlers[method.name], admit
            )
            for method in descriptor.methods
        },
    )


def headers_of(context: Context) -> dict[str, str]:
    pairs: Any = context.invocation_metadata() or ()
    return {key: value for key, value in pairs if isinstance(value, str)}


def _unary(
    method: MethodDescriptor, handler: Handler, admit: Admit
) -> "grpc.RpcMethodHandler[Any, Any]":
    path = method_path(method)
    request_type = GetMessageClass(method.input_type)
    duration = CALL_SECONDS.labels(path)

    async def serve(data: bytes, context: Context) -> bytes:
        started_s = time.perf_counter()
        try:
            async with _admitted(path, context, admit) as caller:
                try:
                    request = request_type.FromString(data)
                except DecodeError:
                    problem = f"The request is not a {method.input_type.name}."
                    raise Refusal("INVALID_ARGUMENT", problem) from None
                response: Message = await handler(request, caller)
                return response.SerializeToString()
        finally:
            duration.observe(time.perf_counter() - started_s)

    return grpc.unary_unary_rpc_method_handler(serve)


def _stream(
    method: MethodDescriptor, handler: Handler, admit: Admit
) -> "grpc.RpcMethodHandler[Any, Any]":
    path = method_path(method)

    async def serve(_requests: object, context: Context) -> None:
        async with _admitted(path, context, admit):
            await handler(context)

    return grpc.stream_stream_rpc_method_handler(serve)


@asynccontextmanager
async def _admitted(path: str, context: Context, admit: Admit) -> AsyncIterator[Caller]:
    headers = headers_of(context)
    request_id = headers.get(REQUEST_ID_HEADER, "")
    if not _REQUEST_ID.fullmatch(request_id):
        request_id = secrets.token_hex(8)
    structlog.contextvars.bind_contextvars(request_id=request_id)
    try:
        yield admit(path, headers, context.peer())
    except Refusal as refusal:
        await _abort(path, context, refusal)
    except Exception:
        log.exception("call_failed", method=path)
        fault = Refusal("INTERNAL", "The server failed.", request_id=request_id)
        await _abort(path, context, fault)
    else:
        CALLS.labels(path, "OK").inc()


async def _abort(path: str, context: Context, refusal: Refusal) -> None:
    CALLS.labels(path, refusal.reason).inc()
    details = refusal.to_status().SerializeToString()
    await context.abort(refusal.status_code, refusal.message, ((DETAILS_HEADER, details),))
