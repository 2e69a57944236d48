"""Keeps the operator's calls in a service's own database until accounts has them on record.

So the operator can act while accounts is down, which may be just when they must.
"""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import grpc
import sqlalchemy as sa

from cardroom_proto.internal.v1.accounts_pb2 import RecordCallsRequest
from cardroom_proto.internal.v1.accounts_pb2_grpc import OperatorRecordServiceStub
from cardroom_proto.operator.v1.accounts_pb2 import OperatorCall
from cardroom_proto.refusals import Refusal
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.sql.bulk import delete_rows, write_rows
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import operator_outbox

# How long a reply waits for accounts, so that its caller usually finds the call on record at once.
REPLY_WAIT_S = 0.5
# It also finds what another replica left behind.
RETRY_EVERY_S = 2.0
CALLS_AT_ONCE = 100

_outbox = operator_outbox.c
_WAITING = sa.select(_outbox.entry_id, _outbox.call).limit(CALLS_AT_ONCE)


class OperatorOutbox:
    """Spawn `run`, and `batcher.run`."""

    def __init__(self, database: Database, accounts: grpc.aio.Channel) -> None:
        self._database = database
        self._record = OperatorRecordServiceStub(accounts)
        # A script may make thousands of calls, whose commits would hold up the service's own.
        self.batcher = Batcher("operator_calls", self._store)
        self._is_due = asyncio.Event()
        self._next_delivery = asyncio.Event()  # set once it has been tried

    async def keep(self, call: OperatorCall) -> None:
        await self.batcher.submit([call.SerializeToString()])
        if call.outcome:
            self._is_due.set()
            await _wait(self._next_delivery, REPLY_WAIT_S)

    async def _store(self, calls: Sequence[bytes]) -> list[None]:
        rows = [(secrets.token_hex(12), call) for call in calls]
        await self._database.write(lambda sql: write_rows(sql, operator_outbox, rows))
        return [None] * len(rows)

    async def run(self) -> None:
        while True:
            self._is_due.clear()
            delivery, self._next_delivery = self._next_delivery, asyncio.Event()
            with suppress(Refusal):
                while await self._deliver_some() == CALLS_AT_ONCE:
                    pass
            delivery.set()
            await _wait(self._is_due, until_beat_s(RETRY_EVERY_S))

    async def _deliver_some(self) -> int:
        """Gives how many. Accounts ignores a call that it already has."""
        rows = await self._database.poll(_waiting)
        if rows:
            calls = [OperatorCall.FromString(row.call) for row in rows]
            await self._record.RecordCalls(RecordCallsRequest(calls=calls))
            ids = [row.entry_id for row in rows]
            await self._database.write(lambda sql: delete_rows(sql, _outbox.entry_id, ids))
        return len(rows)


def _waiting(sql: sa.Connection) -> Sequence[sa.Row[Any, Any]]:
    return sql.execute(_WAITING).all()


async def _wait(event: asyncio.Event, longest_s: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(longest_s):
            await event.wait()
