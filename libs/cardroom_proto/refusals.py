"""A refusal as an exception, as a message on the play stream, and as gRPC status details."""

from collections.abc import Mapping
from typing import Self

import grpc
from google.rpc import error_details_pb2, status_pb2

from cardroom_proto.reasons import Reason
from cardroom_proto.v1 import errors_pb2

DOMAIN = "cardroom"
DETAILS_HEADER = "grpc-status-details-bin"
# The same facts as a `cardroom.v1.Refusal`, since Android's lite runtime has no google.rpc.Status.
REFUSAL_HEADER = "cardroom-refusal-bin"
DEFAULT_RETRY_MS = 250

# Any other reason means that the request was sound but the state of things forbids it.
_STATUS_CODES = {
    Reason.INVALID_ARGUMENT: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.UNKNOWN_GAME: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.UNAUTHENTICATED: grpc.StatusCode.UNAUTHENTICATED,
    Reason.TOKEN_EXPIRED: grpc.StatusCode.UNAUTHENTICATED,
    Reason.SESSION_REVOKED: grpc.StatusCode.UNAUTHENTICATED,
    Reason.WRONG_API_KEY: grpc.StatusCode.UNAUTHENTICATED,
    Reason.API_KEY_REVOKED: grpc.StatusCode.UNAUTHENTICATED,
    Reason.SCOPE_MISSING: grpc.StatusCode.PERMISSION_DENIED,
    Reason.API_KEY_NAME_TAKEN: grpc.StatusCode.ALREADY_EXISTS,
    Reason.PERMISSION_DENIED: grpc.StatusCode.PERMISSION_DENIED,
    Reason.NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.TABLE_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.TOURNAMENT_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.KEY_REUSED: grpc.StatusCode.ALREADY_EXISTS,
    Reason.UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Reason.OVERLOADED: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.TOO_SLOW: grpc.StatusCode.DEADLINE_EXCEEDED,
    Reason.UNSUPPORTED: grpc.StatusCode.UNIMPLEMENTED,
    Reason.INTERNAL: grpc.StatusCode.INTERNAL,
    Reason.ARCHIVE_DAMAGED: grpc.StatusCode.INTERNAL,
}
_RETRYABLE = {Reason.UNAVAILABLE, Reason.OVERLOADED, Reason.TOO_SLOW}

# For failures that gRPC itself reports, which carry no details.
_TRANSPORT_REASONS = {
    grpc.StatusCode.UNAVAILABLE: Reason.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED: Reason.UNAVAILABLE,
    grpc.StatusCode.CANCELLED: Reason.UNAVAILABLE,
    grpc.StatusCode.RESOURCE_EXHAUSTED: Reason.INVALID_ARGUMENT,  # a message over the size limit
    grpc.StatusCode.UNIMPLEMENTED: Reason.UNSUPPORTED,
}


class Refusal(Exception):
    """A request that was turned down."""

    def __init__(
        self,
        reason: Reason,
        message: str,
        /,
        *,
        retry_after_ms: int | None = None,
        **metadata: object,
    ) -> None:
        super().__init__(reason, message)
        if retry_after_ms is None and reason in _RETRYABLE:
            retry_after_ms = DEFAULT_RETRY_MS
        self.reason = reason
        self.message = message
        self.retry_after_ms = retry_after_ms
        self.metadata = {key: str(value) for key, value in metadata.items()}

    def __str__(self) -> str:
        return f"{self.message} ({self.reason})"

    @property
    def retryable(self) -> bool:
        return self.retry_after_ms is not None

    @property
    def status_code(self) -> grpc.StatusCode:
        return _STATUS_CODES.get(self.reason, grpc.StatusCode.FAILED_PRECONDITION)

    def to_message(self) -> errors_pb2.Refusal:
        return errors_pb2.Refusal(
            reason=self.reason,
            message=self.message,
            metadata=self.metadata,
            retry_after_ms=self.retry_after_ms,
        )

    def to_status(self) -> status_pb2.Status:
        status = status_pb2.Status(code=self.status_code.value[0], message=self.message)
        status.details.add().Pack(
            error_details_pb2.ErrorInfo(reason=self.reason, domain=DOMAIN, metadata=self.metadata)
        )
        if self.retry_after_ms is not None:
            retry = error_details_pb2.RetryInfo()
            retry.retry_delay.FromMilliseconds(self.retry_after_ms)
            status.details.add().Pack(retry)
        return status

    def to_trailers(self) -> tuple[tuple[str, bytes], ...]:
        refusal = self.to_message()
        # The status has the message already, and gRPC clients take only 8 KiB of trailers.
        refusal.ClearField("message")
        return (
            (DETAILS_HEADER, self.to_status().SerializeToString()),
            (REFUSAL_HEADER, refusal.SerializeToString(deterministic=True)),
        )

    @classmethod
    def from_message(cls, refusal: errors_pb2.Refusal) -> Self:
        retry_after_ms = refusal.retry_after_ms if refusal.HasField("retry_after_ms") else None
        return cls._received(refusal.reason, refusal.message, retry_after_ms, refusal.metadata)

    @classmethod
    def from_rpc_error(cls, error: grpc.aio.AioRpcError) -> Self:
        info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
        details = (error.trailing_metadata() or grpc.aio.Metadata()).get(DETAILS_HEADER)
        status = status_pb2.Status.FromString(details if isinstance(details, bytes) else b"")
        message = error.details() or error.code().name
        if not any(detail.Unpack(info) for detail in status.details):
            return cls(_TRANSPORT_REASONS.get(error.code(), Reason.INTERNAL), message)
        retryable = any(detail.Unpack(retry) for detail in status.details)
        retry_after_ms = retry.retry_delay.ToMilliseconds() if retryable else None
        return cls._received(info.reason, message, retry_after_ms, info.metadata)

    @classmethod
    def _received(
        cls, reason: str, message: str, retry_after_ms: int | None, metadata: Mapping[str, str]
    ) -> Self:
        refusal = cls(Reason(reason), message, retry_after_ms=retry_after_ms)
        refusal.metadata = dict(metadata)
        return refusal


def invalid(field: str, problem: str) -> Refusal:
    """The refusal of a malformed request, such as `invalid("page_token", "is not ours")`."""
    return Refusal(Reason.INVALID_ARGUMENT, f"`{field}` {problem}.", field=field)
