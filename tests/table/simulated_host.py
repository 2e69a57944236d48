"""A real table host and the real ledger's books, on simulated time, entropy, disks and network."""

import asyncio
import selectors
from functools import cache
from types import SimpleNamespace

import sqlalchemy as sa

from cardroom_games import registry
from cardroom_ledger.domain.books import Policy
from cardroom_ledger.domain.orders import Keyed
from cardroom_ledger.store.batches import commit_batch
from cardroom_proto.internal.v1.accounts_pb2 import GetBlocksResponse
from cardroom_proto.internal.v1.ledger_pb2 import ApplyResponse
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.tables.ids import SHARDS
from cardroom_runtime.sql.migrations import migrate
from cardroom_table.api.commands import Commands
from cardroom_table.api.host_api import TableHostApi
from cardroom_table.domain.inputs import ProfilesChanged
from cardroom_table.host.host import Environment, Host
from cardroom_table.host.profiles import Players
from cardroom_table.host.shard import Shard
from cardroom_table.settings import TableSettings
from cardroom_table.store import leases, schema, tables
from tests.table.bench import named

START_MS = 1_800_000_000_000
POLICY = Policy(0, frozenset({"pai_gow"}), 20)
SETTINGS = TableSettings()


class SimulatedLoop(asyncio.SelectorEventLoop):
    """Whenever it would wait, its clock jumps instead."""

    def __init__(self):
        self._now_s = 0.0
        selector = selectors.SelectSelector()
        selector.select = self._jump
        super().__init__(selector)

    def _jump(self, timeout_s):
        assert timeout_s is not None, "everything waits for something else"
        self._now_s += timeout_s
        return []

    def time(self):
        return self._now_s


def run(coroutine):
    with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
        return runner.run(coroutine)


class Clock:
    step_ms = 0

    def now_ms(self):
        return START_MS + round(asyncio.get_running_loop().time() * 1000)

    wall_ms = now_ms

    def notice_step(self):
        return False


@cache
def _migrated(package):
    """One connection serves every run, since SQLAlchemy keeps its compiled statements."""
    connection = sa.create_engine("sqlite://").connect()
    migrate(connection, "main", package)
    connection.commit()
    return connection, connection.connection.driver_connection.serialize()


def empty_database(package):
    connection, image = _migrated(package)
    connection.rollback()
    connection.connection.driver_connection.deserialize(image)
    return connection


class Ledger:
    """`fails()` is asked before a call is booked, and again before it is answered."""

    def __init__(self, fails=lambda: False):
        self.sql, self.fails = empty_database("cardroom_ledger"), fails

    def book(self, operations):
        outcomes, _ = commit_batch(self.sql, list(map(Keyed, operations)), POLICY, Clock().now_ms())
        self.sql.commit()
        return outcomes

    async def Apply(self, request):
        await asyncio.sleep(0.002)
        if not self.fails():
            outcomes = self.book(request.operations)
            if not self.fails():
                return ApplyResponse(outcomes=outcomes)
        raise Refusal(Reason.UNAVAILABLE, "The ledger is down.")


class Disk:
    """`dies(committed)` is asked on both sides of each commit. If so, the commit never returns."""

    def __init__(self, dies=lambda committed: False):
        self.sql, self.dies = empty_database("cardroom_table"), dies

    async def read(self, transaction):
        await asyncio.sleep(0)
        return transaction(self.sql)

    async def write(self, transaction):
        try:
            result = transaction(self.sql)
            if not self.dies(committed=False):
                self.sql.commit()
                if not self.dies(committed=True):
                    return result
        finally:
            self.sql.rollback()
        return await asyncio.Future()


class Accounts:
    async def entrants(self, player_ids, *, even_deleted=False):
        return Players({player_id: named(player_id) for player_id in player_ids})

    async def blocks(self, _player_id):
        return GetBlocksResponse()


class HostProcess:
    """One life of a host that holds all its game's shards."""

    def __init__(self, game, disk, ledger, entropy):
        self._disk, self._tasks = disk, []
        feed = SimpleNamespace(announce=lambda page: None)
        environment = Environment("host", disk, feed, ledger, Clock(), entropy, str, self.spawn)
        self.host = Host(SETTINGS, registry.get(game), environment)
        self.commands = Commands(self.host, Accounts().blocks)
        self.api = TableHostApi(disk, self.host, None, Accounts(), self.commands)

    def spawn(self, work):
        self._tasks.append(task := asyncio.create_task(work))
        return task

    async def load(self, link):
        """What the lease manager and the follower of profiles do, less their endless rounds."""
        host, sql = self.host, self._disk.sql
        taking = schema.leases.update().values(epoch=schema.leases.c.epoch + 1)
        [epoch] = set(sql.scalars(taking.returning(schema.leases.c.epoch)))
        sql.commit()
        host.note_hosting(leases.Hosting(), asked_ms=2**62)
        host.uptime.link_opened(link)
        for number, found in tables.load_shards(sql, range(SHARDS)).items():
            host.shards[number] = Shard(number, epoch)
            await host.load_shard(host.shards[number], found)
        profiles = (await Accounts().entrants(sorted(host.newly_loaded))).profiles
        for live in host.tables():
            live.notify(ProfilesChanged(profiles))

    def kill(self):
        for shard in self.host.shards.values():
            shard.held = False
        for task in self._tasks:
            if task.done() and not task.cancelled() and not isinstance(task.exception(), Refusal):
                task.result()
            task.cancel()
