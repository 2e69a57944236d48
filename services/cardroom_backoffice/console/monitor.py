"""One look at the room: who answers the roll, who holds which shards, and what is wrong."""

import asyncio
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardroom_backoffice.console.figures import CHARTS, Lines
from cardroom_backoffice.console.window import Reading, Window
from cardroom_proto.operator.v1.table_pb2 import GetHostingRequest, GetHostingResponse, TableHost
from cardroom_proto.refusals import Refusal
from cardroom_proto.words import counted
from cardroom_room.tables.ids import SHARDS
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feeds.bus import Bus
from cardroom_runtime.process.discovery import list_processes

if TYPE_CHECKING:
    from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceAsyncStub

ROLL_CALL_S = 1.0
HOSTING_DEADLINE_S = 2.0
# Longer than this, and a rate would be an average over a time that nobody was watching.
REMEMBER_FOR_S = 15.0

_AUDIT_FAULTS = "cardroom_ledger_audit_faults"
_AUDITED_AT = "cardroom_ledger_audit_timestamp_seconds"
SAMPLES = (*(metric for chart in CHARTS for metric in chart.metrics), _AUDIT_FAULTS, _AUDITED_AT)


@dataclass(frozen=True, slots=True)
class ProcessStatus:
    service: str
    address: str
    state: str
    version: str
    started_at_ms: int
    cpu_share: float | None
    resident_bytes: int
    shard_count: int | None


@dataclass(frozen=True, slots=True)
class GameStatus:
    game: str
    tables: int
    open_hands: int
    maintenance: str | None
    shard_hosts: list[str | None]


@dataclass(frozen=True, slots=True)
class AuditStatus:
    at_ms: int
    fault_count: int


@dataclass(frozen=True, slots=True)
class Snapshot:
    at_ms: int
    problems: list[str]
    processes: list[ProcessStatus]
    games: list[GameStatus]
    audit: AuditStatus | None
    figures: dict[str, Lines]


class Monitor:
    def __init__(
        self,
        services: Sequence[str],
        hosts: Mapping[str, "TableOperatorServiceAsyncStub"],
        bus: Bus,
    ) -> None:
        """`hosts` are by game."""
        self._services = services
        self._hosts = hosts
        self._bus = bus
        self._earlier: dict[str, Reading] = {}

    async def snapshot(self) -> Snapshot:
        """It takes a second. Rates are since the look before."""
        problems: list[str] = []
        readings, hosting = await asyncio.gather(self._roll(problems), self._hosting(problems))
        since_s = time.monotonic() - REMEMBER_FOR_S
        earlier = {name: was for name, was in self._earlier.items() if was.at_s > since_s}
        self._earlier = earlier | {reading.status.instance: reading for reading in readings}
        window = Window(earlier, readings)
        hosts = {host.address: host for each in hosting.values() for host in each.hosts}
        audit = _latest_audit(readings)
        if audit and audit.fault_count:
            problems.append(f"The last audit found {counted(audit.fault_count, 'fault')}.")
        return Snapshot(
            at_ms=now_ms(),
            problems=sorted(problems),
            processes=[_process(each, window, hosts.get(each.status.address)) for each in readings],
            games=[_game(game, each) for game, each in hosting.items()],
            audit=audit,
            figures={chart.id: chart.lines(window) for chart in CHARTS},
        )

    async def _roll(self, problems: list[str]) -> list[Reading]:
        asked_at_s = time.monotonic()
        try:
            statuses = await list_processes(self._bus, sample_prefixes=SAMPLES, wait_s=ROLL_CALL_S)
        except Refusal as refusal:
            problems.append(f"No roll call could be made: {refusal.message}")
            return []
        readings = [Reading.of(status, asked_at_s) for status in statuses]
        problems += _missing_services(self._services, readings)
        return readings

    async def _hosting(self, problems: list[str]) -> dict[str, GetHostingResponse]:
        async def ask(game: str) -> GetHostingResponse | None:
            try:
                hosting = await self._hosts[game].GetHosting(
                    GetHostingRequest(), timeout=HOSTING_DEADLINE_S
                )
            except Refusal as refusal:
                problems.append(f"The shards of {game} are unknown. {refusal.message}")
                return None
            if unowned := len(hosting.unowned_shards):
                problems.append(f"{game} has {counted(unowned, 'shard')} without a host.")
            return hosting

        found = await asyncio.gather(*map(ask, self._hosts))
        return {game: each for game, each in zip(self._hosts, found, strict=True) if each}


def _missing_services(services: Sequence[str], readings: Sequence[Reading]) -> Iterator[str]:
    for service in services:
        replicas = [each.status for each in readings if each.status.service == service]
        if not replicas:
            yield f"{service} did not answer the roll call."
        elif not any(replica.ready for replica in replicas):
            yield f"{service} is not ready: {', '.join(replicas[0].not_ready)}."


def _process(reading: Reading, window: Window, host: TableHost | None) -> ProcessStatus:
    status = reading.status
    state = "draining" if host and host.draining else "ready"
    return ProcessStatus(
        service=status.service,
        address=status.address,
        state=state if status.ready else f"not ready: {', '.join(status.not_ready)}",
        version=status.version,
        started_at_ms=status.started_at_ms,
        cpu_share=window.cpu_share(reading),
        resident_bytes=status.resident_bytes,
        shard_count=len(host.shards) if host else None,
    )


def _game(game: str, hosting: GetHostingResponse) -> GameStatus:
    owners: Mapping[int, str] = {n: host.address for host in hosting.hosts for n in host.shards}
    return GameStatus(
        game=game,
        tables=hosting.open_table_count,
        open_hands=hosting.open_hand_count,
        maintenance=hosting.maintenance_notice if hosting.HasField("maintenance_notice") else None,
        shard_hosts=[owners.get(shard) for shard in range(SHARDS)],
    )


def _latest_audit(readings: Sequence[Reading]) -> AuditStatus | None:
    """Each of the ledger's replicas knows only its own audits."""
    audits = (
        AuditStatus(round(1000 * at_s), int(sum(each.samples.get(_AUDIT_FAULTS, {}).values())))
        for each in readings
        if (at_s := sum(each.samples.get(_AUDITED_AT, {}).values()))
    )
    return max(audits, key=lambda audit: audit.at_ms, default=None)
