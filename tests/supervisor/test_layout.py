"""Rooms with more than one process of a kind."""

import asyncio

import nats
import pytest

from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.layout import Layout, any_of
from cardroom_supervisor.room.private import GivenSettings, private_room
from tests.harness import Stack, eventually

POSTGRESQL = {"database_url": "postgresql://cardroom@127.0.0.1/cardroom"}


def test_every_process_has_ports_of_its_own_and_the_first_of_each_has_the_usual_ones():
    counts = {"gateways": 3, "hosts_per_game": 2, "replicas": 2, "nats_nodes": 3}
    layout = Layout(GivenSettings(**POSTGRESQL, **counts))
    ports = [p for r in layout.replicas for p in (r.grpc_port, r.metrics_port, r.http_port) if p]
    ports += [port for node in layout.nats_nodes for port in (node.port, node.route_port)]
    ports += [r.server_api_port + n for r in layout.replicas if r.server_api_port for n in (0, 1)]
    assert sorted(ports) == [*layout.ports, *range(8170, 8176)]
    assert set(Layout(GivenSettings()).replicas) < set(layout.replicas)
    assert [gateway.http_port for gateway in layout.replicas_of("gateway")] == [8080, 8104, 8107]


@pytest.mark.parametrize("gateways", [18, 19, 30])
def test_a_large_rooms_ports_go_round_the_backoffices(gateways):
    replicas = Layout(GivenSettings(**POSTGRESQL, gateways=gateways, replicas=2)).replicas
    ports = [p for r in replicas for p in (r.grpc_port, r.metrics_port, r.http_port) if p]
    ports += [r.server_api_port + n for r in replicas if r.server_api_port for n in (0, 1)]
    assert len(set(ports)) == len(ports)


def test_dropping_or_reordering_games_moves_no_other_port():
    whole = Layout(GivenSettings(gateways=2))
    fewer = Layout(GivenSettings(gateways=2, games=["pai_gow", "gong_zhu"]))
    assert set(fewer.replicas) < set(whole.replicas)


def test_a_service_is_looked_for_at_all_its_replicas_unless_the_operator_says_where():
    given = {"games": ["osphe"], "replicas": 2, "addresses": {"lobby": "balancer:1"}}
    settings = private_room(POSTGRESQL | given).settings
    assert settings.address("ledger") == "ipv4:127.0.0.1:8086,127.0.0.1:8106"
    assert settings.address("table-osphe") == "127.0.0.1:8098"
    assert settings.address("lobby") == "balancer:1"
    assert any_of(["[::1]:1", "[::1]:2"]) == "ipv6:[::1]:1,[::1]:2"
    assert any_of(["localhost:1", "localhost:2"]) == "ipv4:127.0.0.1:1,127.0.0.1:2"


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"replicas": 2}, "--replicas 2 needs PostgreSQL"),
        ({"hosts_per_game": 3}, "--hosts 3 needs PostgreSQL"),
        ({"nats_nodes": 3, "nats_url": "nats://127.0.0.1:1"}, "nats_url names servers"),
        ({"port": 65_400, "gateways": 60}, "choose a lower --port"),
    ],
)
def test_an_impossible_room_gets_one_sentence(values, words):
    with pytest.raises(StartupError, match=words):
        private_room(values)


async def test_nats_nodes_form_one_cluster_that_outlives_any_of_them():
    async with Stack([], settings={"nats_nodes": 3}) as stack:
        await stack.kill("nats")
        token = stack.settings.key("nats_token")
        _, second, third = stack.settings.nats_servers()
        async with (
            await nats.connect(second, token=token) as sender,
            await nats.connect(third, token=token) as receiver,
        ):
            heard = asyncio.Queue()
            await receiver.subscribe("news", cb=heard.put)

            async def is_heard():
                await sender.publish("news", b"")
                return not heard.empty()

            await eventually(is_heard)
