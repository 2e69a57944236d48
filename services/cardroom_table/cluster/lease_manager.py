"""Takes shards, keeps their leases, loads their tables and hands them on."""

import asyncio
import time
from contextlib import suppress
from functools import partial

import structlog

from cardroom_proto.internal.v1.table_host_pb2 import ShardsHeld, TakeShardsRequest
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_room.tables.hosts import SHARDS_SUBJECT
from cardroom_room.tables.ids import SHARDS
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.sql.database import Database
from cardroom_table.cluster import placement
from cardroom_table.host.host import Host
from cardroom_table.host.shard import Shard
from cardroom_table.store import leases, tables

RENEW_EVERY_S = 0.5
PATIENCE_S = 3 * RENEW_EVERY_S  # with other hosts' leases, after time has jumped
ANNOUNCE_EVERY_S = 2.0
SUCCESSOR_ANSWERS_WITHIN_S = 1.0
# Each table of a hand-over waits while the successor loads them all.
TABLES_A_HAND_OVER = 100

log = structlog.get_logger()


class LeaseManager:
    def __init__(self, service: Service, host: Host, database: Database) -> None:
        self._service = service
        self._host = host
        self._database = database
        self._changing_leases = asyncio.Lock()
        self._handing_over = asyncio.Lock()
        self._has_unloaded = asyncio.Event()
        self._all_loaded = asyncio.Event()
        self._all_loaded.set()
        self._may_be_uneven = asyncio.Event()
        self._survey = partial(leases.survey, address=host.address)
        self._has_joined = False
        self._has_had_company = False
        self._announced_s = 0.0
        self._patient_until_s = 0.0
        self._stopping = False

    async def begin(self) -> None:
        service = self._service
        with suppress(Refusal):  # here and below, the database has logged why; rounds try again
            await self.renew()
        service.readiness["leases"] = lambda: not self._host.uptime.stalled
        service.drains.append(self._drain)
        service.on_stop.push_async_callback(self._give_up)
        for work in (self._keep_leases, self._keep_loading, self._keep_even):
            service.spawn(work())
        await self._all_loaded.wait()

    async def renew(self) -> None:
        host = self._host
        async with self._changing_leases:
            if not self._has_joined:
                await self._database.write(partial(leases.join, address=host.address))
                self._has_joined = True
            started_s, started_ms = time.monotonic(), host.clock.now_ms()
            held = dict(host.shards)
            epochs = {number: shard.epoch for number, shard in held.items()}
            renewal = await self._database.write(
                partial(
                    leases.renew,
                    address=host.address,
                    held=epochs,
                    share=placement.to_take,
                    stopping=self._stopping,
                    patient=started_s < self._patient_until_s,
                )
            )
            if renewal.time_jumped:
                self._patient_until_s = time.monotonic() + PATIENCE_S
            self._has_had_company |= len(renewal.hosting.hosts) > 1
            host.note_hosting(renewal.hosting, started_ms)
            for number in renewal.lost:
                host.drop(held[number])
            for number, epoch in renewal.taken.items():
                host.shards[number] = Shard(number, epoch)
                host.metrics.shards_taken.inc()
                self._all_loaded.clear()
                self._has_unloaded.set()
        if started_s > self._announced_s + ANNOUNCE_EVERY_S:
            self._announce()

    async def take_handed_shards(self) -> None:
        await self.renew()
        if self._stopping or self._host.address in self._host.hosting.draining:
            raise Refusal(Reason.UNAVAILABLE, "This host is draining.")
        await self._all_loaded.wait()

    async def _keep_leases(self) -> None:
        is_on_sqlite = self._database.path is not None
        while True:
            # Hosts that renewed at the same instant would all reach for the same free shards.
            await asyncio.sleep(until_beat_s(RENEW_EVERY_S) if is_on_sqlite else RENEW_EVERY_S)
            with suppress(Refusal):
                if not (is_on_sqlite and await self._confirm_alone()):
                    await self.renew()
            if len(self._host.hosting.hosts) > 1:
                self._may_be_uneven.set()

    async def _confirm_alone(self) -> bool:
        """Stands in for a renewal, and writes nothing, if this host alone holds every shard."""
        host, database = self._host, self._database
        async with self._changing_leases:
            if host.uptime.stalled or not database.is_answering or len(host.shards) < SHARDS:
                return False
            asked_ms = host.clock.now_ms()
            # Turns must not run out while moves can't be stored, which only the writer can tell.
            ask = database.write if host.table_count() else database.poll
            hosting, epochs = await ask(self._survey)
            held = {number: shard.epoch for number, shard in host.shards.items()}
            if hosting.hosts != [host.address] or held != epochs:
                return False
            host.note_hosting(hosting, asked_ms)
            return True

    async def _keep_loading(self) -> None:
        """Apart from renewals, since replaying thousands of hands can outlast a lease."""
        backoff = Backoff()
        while True:
            await self._has_unloaded.wait()
            shards = [shard for shard in self._host.shards.values() if not shard.loaded]
            if not shards:
                self._has_unloaded.clear()
                self._all_loaded.set()
                self._announce()
                continue
            numbers = [shard.number for shard in shards]
            try:
                stored = await self._database.read(partial(tables.load_shards, shards=numbers))
            except Refusal:
                await asyncio.sleep(backoff.delay_s())
                continue
            backoff.reset()
            for shard in shards:
                await self._host.load_shard(shard, stored.pop(shard.number))

    def _announce(self) -> None:
        """A frozen host redirects nobody, so its successor must say where the tables have gone."""
        host = self._host
        if self._has_had_company and not host.uptime.stalled:
            self._announced_s = time.monotonic()
            held = ShardsHeld(game=host.game.name, host=host.address, shards=list(host.shards))
            self._service.bus.publish(SHARDS_SUBJECT, held.SerializeToString())

    async def _keep_even(self) -> None:
        while True:
            await self._may_be_uneven.wait()
            self._may_be_uneven.clear()
            with suppress(Refusal):
                await self._share_out()

    async def _drain(self) -> None:
        self._stopping = True
        if self._has_had_company:
            await self.renew()
            await self._share_out()

    async def _share_out(self) -> None:
        async with self._handing_over:
            while (successor := await self._find_successor()) is not None:
                await self._hand_over(*successor)
                await self._ask_to_take(successor[0], within_s=leases.LEASE_MS / 1000)
                await self.renew()

    async def _find_successor(self) -> tuple[str, list[Shard]] | None:
        host = self._host
        for successor, count in placement.to_give(host.hosting, host.address):
            # A host that died a moment ago still looks alive in the database.
            if await self._ask_to_take(successor, within_s=SUCCESSOR_ANSWERS_WITHIN_S):
                shards, table_count = [], 0
                for shard in list(host.shards.values())[:count]:
                    if table_count < TABLES_A_HAND_OVER:
                        shards.append(shard)
                        table_count += len(shard.table_ids)
                return (successor, shards) if shards else None
        return None

    async def _hand_over(self, successor: str, shards: list[Shard]) -> None:
        """What was not yet committed is forgotten, and gateways send it again to the successor."""
        async with self._changing_leases:
            for shard in shards:
                self._host.drop(shard, successor)
            epochs = {shard.number: shard.epoch for shard in shards}
            await self._database.write(
                partial(leases.hand_over, epochs=epochs, successor=successor)
            )
        log.info("shards_handed_over", successor=successor, shards=len(shards))

    async def _ask_to_take(self, successor: str, within_s: float) -> bool:
        try:
            stub = TableHostServiceStub(self._service.channel_to(successor))
            await stub.TakeShards(TakeShardsRequest(), timeout=within_s)
        except Refusal:
            return False
        return True

    async def _give_up(self) -> None:
        with suppress(Refusal):
            await self._database.write(partial(leases.give_up, address=self._host.address))
