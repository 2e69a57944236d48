"""The room under test: a private one, or somebody's own. It says what can be measured there."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import psycopg

from cardroom_client.errors import ServerNotFound
from cardroom_client.rpc.endpoints import Endpoints, Tls, discover
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.plan import MOST_CONNECTIONS_TO_A_PORT, Plan, Transport
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerRequest, AuditLedgerResponse
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.settings import Settings
from cardroom_runtime.rpc.client import operator_channel
from cardroom_supervisor.room.private import private_stack

_AUDIT_TIMEOUT_S = 600.0
# Real players have an address each, and ours share one. Every other limit stays as it is.
_ONE_ADDRESS_FOR_ALL = {"limit_exempt_networks": "127.0.0.0/8,::1"}


@dataclass(frozen=True, slots=True)
class Target:
    gateways: Sequence[Endpoints]
    marked: bool  # the players must say that they are simulated
    description: Mapping[str, Any]
    pids: Callable[[], Mapping[str, int]] | None = None
    stored_bytes: Callable[[], Mapping[str, int]] | None = None
    audit: Callable[[], AuditLedgerResponse] | None = None
    settings: Settings | None = None  # if they have the operator's key


@contextmanager
def private_target(
    plan: Plan, settings: Mapping[str, Any], *, database: str, gateways: int, hosts: int
) -> Iterator[Target]:
    values = {**_ONE_ADDRESS_FOR_ALL, **settings}
    with private_stack(
        plan.games, values, database=database, gateways=gateways, hosts=hosts
    ) as room:
        yield Target(
            [Endpoints(each.grpc_address, each.http_address) for each in room.gateways],
            marked=False,
            description={"database": str(database), "hosts": hosts, "settings": sorted(settings)},
            pids=lambda: {name: process.pid for name, process in room.processes.items()},
            stored_bytes=partial(stored_bytes, room.settings),
            audit=partial(audit, room.settings),
            settings=room.settings,
        )


def find_gateway(
    target: str, transport: Transport, ca_file: Path | None = None, grpc_address: str | None = None
) -> Endpoints:
    """`grpc_address` is for a proxy that serves gRPC elsewhere than the gateway says."""
    try:
        found = asyncio.run(discover(target, Tls(ca_file) if ca_file else None))
    except (ServerNotFound, ValueError) as error:
        raise LoadTestError(f"{str(error).rstrip('.')}.") from None
    if found.http is None and transport is Transport.WS:
        raise LoadTestError(f"{target} is not a room's HTTP port, which WebSocket needs.")
    return replace(found, grpc=grpc_address or found.grpc)


def remote_target(plan: Plan, gateways: Sequence[Endpoints], settings: Settings) -> Target:
    """`settings` are the operator's, and with their key the ledger can be audited."""
    if plan.entrants and settings.operator_key is None:
        raise LoadTestError(
            "Only an operator can schedule a tournament: set CARDROOM_OPERATOR_KEY."
        )
    if plan.connections > MOST_CONNECTIONS_TO_A_PORT * len(gateways):
        raise LoadTestError(
            f"One machine has ports for {MOST_CONNECTIONS_TO_A_PORT:,} connections to one address, "
            f"and this test needs {plan.connections:,}; give --target once for each gateway."
        )
    return Target(
        gateways,
        marked=True,
        description={"target": [gateway.http or gateway.grpc for gateway in gateways]},
        audit=partial(audit, settings) if settings.operator_key is not None else None,
        settings=settings if settings.operator_key is not None else None,
    )


def audit(settings: Settings) -> AuditLedgerResponse:
    """Raises `Refusal`."""

    async def ask() -> AuditLedgerResponse:
        async with operator_channel(settings, settings.address("ledger"), "loadtest") as channel:
            ledger = LedgerOperatorServiceStub(channel)
            return await ledger.AuditLedger(AuditLedgerRequest(), timeout=_AUDIT_TIMEOUT_S)

    return asyncio.run(ask())


def audit_figures(target: Target, say: Callable[[str], None]) -> dict[str, Any]:
    balanced, faults = None, []
    if target.audit is not None:
        say("Auditing the ledger")
        try:
            found = target.audit()
            balanced, faults = found.balanced, list(found.faults)
        except Refusal as refusal:
            faults = [f"The audit could not be made: {refusal}"]
    return {"ledger_balanced": balanced, "ledger_faults": faults}


def stored_bytes(settings: Settings) -> dict[str, int]:
    """The pages in use, by service. Write-ahead logs are left out, as they are used again."""
    if settings.database_url is not None:
        with psycopg.connect(settings.database_url.get_secret_value()) as server:
            query = (
                "SELECT schemaname, sum(pg_total_relation_size(relid)) "
                "FROM pg_stat_user_tables GROUP BY 1"
            )
            return {schema: int(size) for schema, size in server.execute(query)}
    sizes = {}
    for path in sorted(settings.data_dir.glob("*.sqlite3")):
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as file:
            (sizes[path.stem],) = file.execute(
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
    return sizes
