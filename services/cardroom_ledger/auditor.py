"""Runs audits, on request and by the clock, and makes their result known."""

import asyncio
from contextlib import suppress

import structlog
from prometheus_client import Gauge

from cardroom_ledger.audit import audit
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerResponse
from cardroom_proto.refusals import Refusal
from cardroom_runtime.database import Database

FAULTS = Gauge("cardroom_ledger_audit_faults", "Faults that the last audit found.")
AUDITED_AT = Gauge("cardroom_ledger_audit_timestamp_seconds", "When the last audit ended.")

log = structlog.get_logger()


class Auditor:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = asyncio.Lock()  # several at once would take every reader from the players

    async def audit(self) -> AuditLedgerResponse:
        await self._turn.acquire()
        # The query runs on when its caller gives up, and must keep its turn meanwhile.
        return await asyncio.shield(self._audit_in_turn())

    async def audit_every(self, interval_s: float) -> None:
        while True:
            await asyncio.sleep(interval_s)
            with suppress(Refusal):
                await self.audit()

    async def _audit_in_turn(self) -> AuditLedgerResponse:
        try:
            report = await self._database.read(audit)
        finally:
            self._turn.release()
        FAULTS.set(len(report.faults))
        AUDITED_AT.set_to_current_time()
        if report.faults:
            log.error("audit_failed", faults=list(report.faults))
        return report
