"""While a database is away or can't write, nothing is acknowledged. Afterwards all goes on."""

import asyncio
from contextlib import closing

import pytest
import sqlalchemy as sa

from cardroom_client import Endpoints
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_runtime.rpc.client import open_channel
from cardroom_runtime.sql.database import Database
from cardroom_supervisor.layout import any_of
from cardroom_supervisor.processes.probes import HealthProbe
from cardroom_supervisor.room.private import GivenSettings
from tests.client.proxy import Network
from tests.client.steps import refused
from tests.harness import Stack, eventually
from tests.ledger.operations import Ledger, grant
from tests.runtime.notes import add_notes, open_notes, read_notes

# PostgreSQL's own error for a full disk, raised as a transaction commits.
FILL_THE_DISK = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE disk_full; END';
CREATE CONSTRAINT TRIGGER no_room AFTER UPDATE ON feed_head INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION no_room()
"""


@pytest.fixture
async def network(postgresql):
    address = postgresql.server.process.address
    async with Network(Endpoints(address, address)) as network:
        network.url = postgresql.server.new_database(network.endpoints.grpc)
        yield network


@pytest.fixture
async def store(network):
    async with open_notes(GivenSettings(database_url=network.url)) as store:
        yield store


async def test_a_commit_whose_reply_is_lost_is_reported_as_unknown(store, network):
    def add_then_go_deaf(connection):
        add_notes(connection, "made")
        network.lose_replies()

    writing = asyncio.create_task(store.write(add_then_go_deaf))
    await eventually(lambda: network.lost_bytes)
    network.cut()
    with refused("UNAVAILABLE") as caught:
        await writing
    assert caught.value.metadata == {"outcome": "unknown"}
    assert await store.read(read_notes) == ["made"]


async def test_a_silent_server_is_given_up_on_and_an_unsent_commit_is_no_mystery(store, network):
    def add_in_silence(connection):
        add_notes(connection, "lost")
        connection.connection.driver_connection.patience_s = 0.2
        network.go_silent()
        add_notes(connection, "lost too")

    with refused("UNAVAILABLE") as caught:
        await store.write(add_in_silence)
    assert caught.value.metadata == {"cause": "database"}  # and no unknown outcome
    await store.write(lambda connection: add_notes(connection, "kept"))
    assert await store.read(read_notes) == ["kept"]


async def test_a_ledger_outlasts_postgresql_being_down_and_then_full(network):
    async with Stack(["ledger"], settings={"database_url": network.url}) as stack:
        ledger = Ledger(stack)
        probe = HealthProbe(f"127.0.0.1:{stack.settings.usual_metrics_port('ledger')}")
        await ledger.apply(grant("ann", 1_000_000))

        network.go_down()
        with refused("UNAVAILABLE"):
            await ledger.apply(grant("bob", 2_000_000))
        await eventually(lambda: stack.logs("ledger", "database_down"))
        await eventually(lambda: asyncio.to_thread(probe.is_alive))
        assert not await asyncio.to_thread(probe)
        network.come_up()
        await eventually(lambda: asyncio.to_thread(probe))
        assert await eventually(lambda: ledger.chips("bob")) == (0, 0)

        with closing(Database(stack.settings, "ledger")) as direct:
            await direct.write(lambda sql: sql.exec_driver_sql(FILL_THE_DISK).close())
            await eventually(lambda: is_refused_for_want_of_room(stack, ledger))
            assert await ledger.chips("bob") == (0, 0)
            await direct.write(lambda sql: sql.execute(sa.text("DROP FUNCTION no_room CASCADE")))
        await ledger.apply(grant("ann", 1_000_000), grant("bob", 2_000_000))
        assert [await ledger.chips(name) for name in ("ann", "bob")] == [
            (1_000_000, 0),
            (2_000_000, 0),
        ]
        assert (await ledger.audit()).balanced


async def test_callers_leave_a_replica_that_alone_has_lost_the_database(
    network, postgresql, monkeypatch
):
    monkeypatch.setattr("cardroom_runtime.rpc.client.REDIAL_EVERY_S", 0.1)
    direct_url = network.url.replace(network.endpoints.grpc, postgresql.server.process.address)
    async with Stack(["ledger"], settings={"database_url": network.url}) as stack:
        other = await stack.add_replica("ledger", database_url=direct_url)
        both = any_of([stack.address("ledger"), stack.address(other)])
        async with open_channel(both, stack.settings.key("service_key")) as channel:
            ledger, request = LedgerServiceStub(channel), ApplyRequest(operations=[grant("ann", 1)])
            await ledger.Apply(request)
            network.go_down()
            with refused("UNAVAILABLE"):
                await ledger.Apply(request)
            await eventually(lambda: ledger.Apply(request))


async def is_refused_for_want_of_room(stack, ledger):
    with refused("UNAVAILABLE"):
        await ledger.apply(grant("bob", 2_000_000))
    return await stack.metric("ledger", "cardroom_database_errors_total", cause="storage")
