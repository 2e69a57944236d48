"""What an operator may count on from each service's process."""

import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from cardroom_games import registry
from cardroom_runtime.settings import BACKENDS, GATEWAY, table_service
from tests.harness import Stack

pytestmark = pytest.mark.parametrize(
    "service", [GATEWAY, *BACKENDS, *map(table_service, registry.names())]
)


@pytest.fixture(scope="module")
async def stack(database):
    async with Stack(games=registry.names(), database=database) as stack:
        yield stack


async def test_it_answers_health_checks_without_a_key(stack, service):
    reply = await HealthStub(stack.channel(service, key="")).Check(HealthCheckRequest())
    assert reply.status == HealthCheckResponse.SERVING


async def test_it_serves_metrics(stack, service):
    assert await stack.metric(service, "process_cpu_seconds_total") > 0


def test_it_logs_json_that_names_it_and_no_key(stack, service):
    assert len(stack.logs(service, "serving")) == 1
    for line in stack.logs(service):
        assert line.keys() >= {"event", "level", "timestamp"}
        assert line["service"] == service
    for key in ("service_key", "operator_key", "token_key", "nats_token"):
        assert stack.settings.key(key) not in stack.log_text(service)
