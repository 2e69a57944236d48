"""Makes tournaments' stored calls, each again and again until it has a final answer."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import structlog

from cardroom_proto.internal.v1.inbox_pb2 import Notification, NotifyRequest
from cardroom_proto.internal.v1.inbox_pb2_grpc import NotificationServiceStub
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Operation, Outcome
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.internal.v1.table_host_pb2 import ControlRequest, OpenTableRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.tables.ids import game_of
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import Batcher
from cardroom_tournament.domain.inputs import Answered
from cardroom_tournament.domain.tournament import Call, CallKind

# For each game, so that a large start leaves its hosts time for the moves of other tables.
CALLS_AT_ONCE = 32

# These tell of a fault in the other service or in how it is deployed, which may be mended.
_PASSING = (Reason.INTERNAL, Reason.UNAUTHENTICATED, Reason.UNSUPPORTED)
_EVERYDAY = (Reason.INSUFFICIENT_CHIPS, Reason.TABLE_CLOSED, Reason.FEE_REFUNDED)

log = structlog.get_logger()


class CallSender:
    def __init__(
        self,
        service: Service,
        hosts: TableHosts,
        record: Callable[[str, Answered], Awaitable[None]],
    ) -> None:
        self._service = service
        self._hosts = hosts
        self._record = record
        self._ledger = LedgerServiceStub(service.channel("ledger"))
        self._inbox = NotificationServiceStub(service.channel("accounts"))
        self._operations = Batcher("ledger_calls", self._apply_each)
        self._turns = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(CALLS_AT_ONCE))
        self._under_way: set[tuple[str, int]] = set()
        service.spawn(self._operations.run())

    def send(self, tournament_id: str, call: Call) -> None:
        """Every call is idempotent, so it does no harm if another replica makes it too."""
        if (tournament_id, call.number) not in self._under_way:
            self._under_way.add((tournament_id, call.number))
            self._service.spawn(self._see_through(tournament_id, call))

    async def _see_through(self, tournament_id: str, call: Call) -> None:
        refusal = await self._final_answer(call)
        if refusal is not None and refusal.reason not in _EVERYDAY:
            about = {"tournament_id": tournament_id, "call": call.kind.value}
            log.warning("tournament_call_refused", **about, reason=refusal.reason)
        with suppress(Refusal):  # the call is then still stored, and a tick sends it again
            await self._record(tournament_id, Answered(call.number, refusal))
        self._under_way.remove((tournament_id, call.number))

    async def _final_answer(self, call: Call) -> Refusal | None:
        backoff = Backoff(longest_s=2.0)
        while True:
            try:
                return await self._attempt(call)
            except Refusal as refusal:
                # The ledger's last word on an operation comes in its answer, and is never raised.
                may_pass = refusal.retryable or refusal.reason in _PASSING
                if not may_pass and call.kind is not CallKind.LEDGER:
                    return refusal
            await asyncio.sleep(backoff.delay_s())

    async def _attempt(self, call: Call) -> Refusal | None:
        match call.kind:
            case CallKind.OPEN_TABLE:
                opening = OpenTableRequest.FromString(call.request)
                async with self._turns[game_of(opening.table_id)]:
                    await self._hosts.call(opening.table_id, lambda host: host.OpenTable(opening))
            case CallKind.CONTROL:
                order = ControlRequest.FromString(call.request)
                async with self._turns[game_of(order.table_id)]:
                    await self._hosts.call(order.table_id, lambda host: host.Control(order))
            case CallKind.NOTIFY:
                notification = Notification.FromString(call.request)
                await self._inbox.Notify(NotifyRequest(notifications=[notification]))
            case CallKind.LEDGER:
                [outcome] = await self._operations.submit([Operation.FromString(call.request)])
                if outcome.HasField("refusal"):
                    return Refusal.from_message(outcome.refusal)
        return None

    async def _apply_each(self, operations: Sequence[Operation]) -> Sequence[Outcome]:
        return (await self._ledger.Apply(ApplyRequest(operations=operations))).outcomes
