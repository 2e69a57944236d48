"""Gives a call its request id, and counts it."""

import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import structlog

from cardroom_proto.refusals import DETAILS_HEADER, Refusal
from cardroom_runtime.callers import REQUEST_ID_HEADER
from cardroom_runtime.rpc_server import CALL_SECONDS, CALLS, Context

_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)

log = structlog.get_logger()


@contextmanager
def observed_call(path: str, headers: Mapping[str, str]) -> Iterator[str]:
    request_id = headers.get(REQUEST_ID_HEADER, "")
    if not _REQUEST_ID.fullmatch(request_id):
        request_id = secrets.token_hex(8)
    structlog.contextvars.bind_contextvars(request_id=request_id)
    started_s, reason = time.perf_counter(), "OK"
    try:
        yield request_id
    except Refusal as refusal:
        reason = refusal.reason
        raise
    except Exception:
        reason = "INTERNAL"
        log.exception("call_failed", method=path)
        raise Refusal(reason, "The server failed.", request_id=request_id) from None
    finally:
        CALLS.labels(path, reason).inc()
        CALL_SECONDS.labels(path).observe(time.perf_counter() - started_s)


async def abort(context: Context, refusal: Refusal) -> None:
    details = refusal.to_status().SerializeToString()
    await context.abort(refusal.status_code, refusal.message, ((DETAILS_HEADER, details),))
