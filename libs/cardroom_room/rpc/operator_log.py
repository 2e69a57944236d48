"""Puts every operator's call that changes something on record, in the service that serves it."""

import asyncio
import json
import logging
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import unquote

import structlog
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from cardroom_proto.operator.v1.accounts_pb2 import OperatorCall
from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rpc.headers import OPERATOR_HEADER
from cardroom_runtime.rpc.observation import outcome_of
from cardroom_runtime.rpc.server import Intercept

# Returns once the call is on disk. It is given each call twice: before it runs, and as it ends.
KeepCall = Callable[[OperatorCall], Awaitable[None]]

ACTION_HEADER = "cardroom-action"
SUBJECT_FIELDS = ("player_id", "table_id", "hand_id", "tournament_id")

_RECORD_ACTION = "cardroom.operator.v1.AccountsOperatorService.RecordAction"
_ACTION_ID = re.compile(r"[ -~]{1,64}")
_ORIGIN = re.compile(r"(\w+://)?(?:[^/]*@)?([^/?#]*).*", re.DOTALL)
_LONGEST_TEXT = 200
_LONGEST_ARGUMENT = 50_000  # room for a list of a thousand ids
# The record is permanent, and a `display_name` must go with its account.
_PRIVATE_WORDS = frozenset({"email", "key", "token", "code", "display"})

# Written whatever `log_level` is.
_log = structlog.wrap_logger(
    None, wrapper_class=structlog.make_filtering_bound_logger(logging.INFO)
)


def is_operator_action(method: MethodDescriptor) -> bool:
    only_reads = method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS
    is_own_record = method.full_name == _RECORD_ACTION
    return method.full_name.startswith("cardroom.operator.") and not (only_reads or is_own_record)


def recorders(descriptor: ServiceDescriptor, keep: KeepCall | None) -> dict[str, Intercept]:
    """An interceptor for each of a service's methods that must be put on record."""
    interceptors: dict[str, Intercept] = {}
    for method in filter(is_operator_action, descriptor.methods):
        if keep is None or method.client_streaming:
            raise TypeError(
                f"{method.full_name} must be unary and have a database, to be recorded."
            )
        interceptors[method.name] = partial(_recorded, keep)
    return interceptors


@asynccontextmanager
async def _recorded(
    keep: KeepCall, path: str, headers: Mapping[str, str], request: Message
) -> AsyncIterator[None]:
    """The block runs only once the call is on disk, so that a crash in it leaves a trace."""
    call = describe_call(path, headers, request)
    error = None
    try:
        await keep(call)
        yield
    except BaseException as raised:
        error = raised
        raise
    finally:
        _, call.outcome = outcome_of(error)
        if isinstance(error, Refusal):
            call.detail = _storable(error.message, _LONGEST_ARGUMENT)
        _log.info(
            "operator_action",
            method=path,
            operator=call.operator,
            request=_gist(request),
            reason=call.outcome,
        )
        await asyncio.shield(_keep_outcome(keep, call))


async def _keep_outcome(keep: KeepCall, call: OperatorCall) -> None:
    """Whatever was done is done, so the caller gets its answer even if this fails."""
    try:
        await keep(call)
    except Refusal as refusal:
        _log.warning("operator_outcome_not_recorded", call_id=call.call_id, reason=refusal.reason)


def describe_call(path: str, headers: Mapping[str, str], request: Message) -> OperatorCall:
    call_id = secrets.token_hex(12)
    action_id = headers.get(ACTION_HEADER, "")
    arguments = {
        name: _storable(_as_text(_shown(name, value)), _LONGEST_ARGUMENT)
        for name, value in MessageToDict(request, preserving_proto_field_name=True).items()
        if name == "idempotency_key" or not _is_private(name)
    }
    subjects = (arguments[name] for name in SUBJECT_FIELDS if name in arguments)
    return OperatorCall(
        call_id=call_id,
        action_id=action_id if _ACTION_ID.fullmatch(action_id) else call_id,
        operator=_storable(unquote(headers.get(OPERATOR_HEADER, "")), _LONGEST_TEXT),
        method=path.rpartition("/")[2],
        subject=next(subjects, "")[:_LONGEST_TEXT],
        arguments=arguments,
        started_at_ms=now_ms(),
    )


def _shown(field_name: str, value: object) -> object:
    """An address may have a password before its host, or a token in its path or query."""
    if field_name == "url" and isinstance(value, str):
        return _ORIGIN.sub(r"\1\2", value, count=1)
    return value


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _storable(text: str, longest: int) -> str:
    """The request has not been checked yet, and PostgreSQL can't store a NUL."""
    return text[:longest].replace("\0", "\\x00")


def _is_private(field_name: str) -> bool:
    return not _PRIVATE_WORDS.isdisjoint(field_name.split("_"))


def _gist(request: Message) -> dict[str, object]:
    """Its plain fields, except any whose name suggests a secret or an address."""
    return {
        field.name: _shown(field.name, value[:_LONGEST_TEXT]) if isinstance(value, str) else value
        for field, value in request.ListFields()
        if isinstance(value, str | int | float) and not _is_private(field.name)
    }
