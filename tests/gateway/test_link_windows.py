"""How long a gateway gathers commands for its hosts."""

from itertools import cycle
from unittest.mock import Mock

import pytest

from cardroom_gateway.routing.table_router import BUSY_ROUTES, TableRouter
from cardroom_gateway.settings import GatewaySettings
from cardroom_proto.v1.play_pb2 import Command
from cardroom_room.tables.ids import table_id_for


def parts_of_window(watchers, host_count):
    addresses = cycle(f"host-{number}" for number in range(host_count))
    hosts = Mock(front_doors={"big_two": "host-0"}, address_of=lambda _: next(addresses))
    router = TableRouter(Mock(spawn=lambda work: work.close()), GatewaySettings(), hosts)
    watch = Command(id="w", table_id=table_id_for("big_two", "a"), watch=Command.Watch())
    for _ in range(watchers):
        router.submit(router.connect("ann", None), watch)
    return [link._part_of_window() for link in router._links.values()]


@pytest.mark.parametrize("host_count", [1, 4])
async def test_a_busy_gateway_waits_as_long_however_many_hosts_share_its_tables(host_count):
    assert parts_of_window(BUSY_ROUTES, host_count) == [1] * host_count


async def test_gateways_with_about_as_many_players_have_the_same_window():
    assert parts_of_window(590, 1) == parts_of_window(620, 1) == [0.5]
