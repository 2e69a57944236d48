"""The record of what operators did."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import unquote

import structlog
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import Message

from cardroom_runtime.callers import OPERATOR_HEADER
from cardroom_runtime.observation import outcome_of

_LONGEST_TEXT = 200
_PRIVATE_WORDS = frozenset({"email", "key", "token", "code"})

# Written whatever `log_level` is.
_log = structlog.wrap_logger(
    None, wrapper_class=structlog.make_filtering_bound_logger(logging.INFO)
)


def is_operator_action(method: MethodDescriptor) -> bool:
    only_reads = method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS
    return method.full_name.startswith("cardroom.operator.") and not only_reads


def operator_of(headers: Mapping[str, str]) -> str:
    """The name that the holder of the operator's key gives."""
    return unquote(headers.get(OPERATOR_HEADER, ""))[:_LONGEST_TEXT]


@contextmanager
def recorded(path: str, operator: str, request: Message) -> Iterator[None]:
    error = None
    try:
        yield
    except BaseException as raised:
        error = raised
        raise
    finally:
        _, reason = outcome_of(error)
        _log.info(
            "operator_action", method=path, operator=operator, request=_gist(request), reason=reason
        )


def _gist(request: Message) -> dict[str, object]:
    """Its plain fields, except any whose name suggests a secret or an address."""
    return {
        field.name: value[:_LONGEST_TEXT] if isinstance(value, str) else value
        for field, value in request.ListFields()
        if isinstance(value, str | int | float) and _PRIVATE_WORDS.isdisjoint(field.name.split("_"))
    }
