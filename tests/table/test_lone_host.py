"""On SQLite, a host that holds every shard writes no renewals, and is fenced all the same."""

import sqlite3
from contextlib import closing

from cardroom_proto.operator.v1.table_pb2 import GetHostingRequest
from cardroom_room.tables.ids import SHARDS
from cardroom_runtime.clock import now_ms
from tests.harness import Stack, eventually
from tests.table.players import operator

HOST = "table-big_two"


async def test_it_serves_without_renewing_and_notices_a_change_of_epoch():
    async with Stack([HOST]) as stack:
        path = stack.data_dir / "table_big_two.sqlite3"
        with closing(sqlite3.connect(path, 30, isolation_level=None)) as file:

            def value(query):
                return file.execute(query).fetchone()[0]

            await eventually(lambda: value("SELECT max(expires_at_ms) FROM leases") < now_ms())
            hosting = await operator(stack).GetHosting(GetHostingRequest())
            assert [len(host.shards) for host in hosting.hosts] == [SHARDS]

            file.execute("UPDATE leases SET owner = 'dead', epoch = epoch + 1 WHERE shard = 5")
            await eventually(lambda: value("SELECT owner FROM leases WHERE shard = 5") != "dead")
            epochs = [value(f"SELECT epoch FROM leases WHERE shard = {n}") for n in (4, 5)]
            assert epochs == [1, 3]
