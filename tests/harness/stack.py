"""A real nats-server and real services, under a test's control."""

import asyncio
import atexit
import json
import os
import signal
import tempfile
from contextlib import AsyncExitStack, suppress
from functools import cache
from pathlib import Path

import psutil
import pytest

from cardroom_admin.backups.accepting import accept_databases
from cardroom_loadtest.metrics import scrape
from cardroom_proto.operator.v1.table_pb2 import CloseTableRequest, ListOpenTablesRequest
from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.topology import BACKOFFICE, GATEWAY, table_service
from cardroom_runtime.rpc.client import open_channel
from cardroom_supervisor.layout import NATS
from cardroom_supervisor.processes.forking import Forker
from cardroom_supervisor.processes.ports import reserve_ports
from cardroom_supervisor.processes.process import stop_all, wait_until_serving
from cardroom_supervisor.room.private import private_room
from cardroom_supervisor.room.room import PLAY_PATH
from cardroom_supervisor.settings import SERVICES, as_variables, check_names, settings_class
from tests.harness.databases import Sqlite
from tests.harness.waiting import eventually

RUNNING_STACKS = []

_SHOWN_LINES = 30
_UNPATCHED_ENVIRONMENT = dict(os.environ)


class Stack:
    """Starts NATS and some services on free loopback ports, with fresh data.

        @pytest.fixture(scope="module")
        async def stack(database):  # once on SQLite and once on PostgreSQL
            async with Stack(["ledger", "accounts"], database=database) as stack:
                yield stack

        async def test_chips_survive_a_crash(stack):
            wallet = WalletServiceStub(stack.channel("ledger"))
            await stack.restart("ledger")
            await wallet.GetBalance(request, metadata=Caller("ann", "session").headers())

    `services` defaults to all. "table" stands for the table service of each of `games`, whose
    process is named like "table-big_two". `settings` go to every service, by field name.
    Those of `cardroom up` count too: {"hosts_per_game": 2} adds "table-big_two-2".
    Without `database` it runs on SQLite. All tests and fixtures share one event loop.
    A test that changes PYTHONPATH may give a `forker` made with it, to keep its starts cheap.

    Processes are named by service, or "nats". Nothing restarts by itself. On leaving, the stack
    fails the test if a process ended unasked or stopped uncleanly, or logged an error (or a line
    that is not JSON) that `expect_error` didn't name. A failed test shows the logs.
    """

    def __init__(
        self, services=SERVICES, *, games=("big_two",), database=None, settings=None, forker=None
    ):
        self._forker = forker or shared_forker()
        self.database = database or Sqlite()
        self._values = {"games": tuple(games), **(settings or {})}
        kinds = (settings_class(service.split("-")[0]) for service in services)
        check_names(self._values, "The test", likeliest=kinds)
        self._services = []
        for service in services:
            self._services += map(table_service, games) if service == "table" else [service]
        self._channels = {}
        self._http_ports = {}
        self._expected_errors = set()
        self._ended_on_purpose = set()
        self._faults = []
        self._on_exit = AsyncExitStack()

    async def __aenter__(self):
        try:
            await self._open()
        except BaseException as error:
            await self.__aexit__(type(error))
            raise
        return self

    async def _open(self):
        self.room = None
        enter = self._on_exit.enter_context
        self.data_dir = Path(enter(tempfile.TemporaryDirectory(prefix="cardroom-stack-")))
        ports = enter(reserve_ports())
        url = await asyncio.to_thread(self.database.fresh_url)
        values = {"data_dir": self.data_dir, "port": ports[0], "database_url": url, **self._values}
        self.room = private_room(values, forker=self._forker).__enter__()
        self.settings = self.room.settings
        self.grpc_address = self.room.grpc_address  # the gateway's, like the next two
        self.http_url = self.room.http_url
        self.ws_url = self.room.ws_url
        self.server_api = self.room.server_apis[0]  # its `http_url` and `grpc_address`
        layout = self.room.layout
        self._spare_ports = iter(range(layout.ports.stop, self.settings.fixed_ports[0]))
        self._http_ports = {each.name: each.http_port for each in layout.replicas_of(GATEWAY)}
        RUNNING_STACKS.append(self)
        await asyncio.to_thread(self.room.start, self._services)

    async def __aexit__(self, exception_type, *_):
        async with self._on_exit:
            if self.room is None:
                return
            RUNNING_STACKS.remove(self)
            for channel in self._channels.values():
                await channel.close()
            running = [name for name in self.names if self._note_if_crashed(name)]
            await asyncio.to_thread(self.room.__exit__)
            for name in running:
                self._note_if_unclean(name)
            faults = self._faults + self._unexpected_errors()
            if exception_type is not None:
                print(*faults, self.recent_logs(), sep="\n")
            elif faults:
                pytest.fail("\n".join([*faults, self.recent_logs()]), pytrace=False)

    @property
    def names(self):
        return list(self.room.processes)

    def pid(self, name):
        return self.room.processes[name].pid

    def address(self, name):
        """A process's gRPC address, or where a service that was not started is looked for."""
        process = self.room.processes.get(name)
        return process.address if process else self.settings.address(name)

    def http_url_of(self, gateway):
        return f"http://{self.settings.local_address(self._http_ports[gateway])}"

    def ws_url_of(self, gateway):
        return f"ws://{self.settings.local_address(self._http_ports[gateway])}{PLAY_PATH}"

    def spare_port(self):
        """A free port that nothing else will be given."""
        return next(self._spare_ports)

    def channel(self, name, key=None):
        """A channel whose unary calls carry the service key, or `key`, and raise `Refusal`."""
        place = (self.address(name), self.settings.key("service_key") if key is None else key)
        if place not in self._channels:
            self._channels[place] = open_channel(*place, self.settings)
        return self._channels[place]

    def operator_channel(self, name):
        return self.channel(name, self.settings.key("operator_key"))

    async def kill(self, name):
        """kill -9."""
        self._note_if_crashed(name)
        self._ended_on_purpose.add(name)
        await asyncio.to_thread(self.room.processes[name].kill)

    async def stop(self, name):
        """SIGTERM, and wait for it to end."""
        if self._note_if_crashed(name):
            self._ended_on_purpose.add(name)
            await asyncio.to_thread(stop_all, [self.room.processes[name]])
            self._note_if_unclean(name)

    async def start(self, name, **settings):
        """Start a process again, or a service for the first time, and wait until it serves."""
        process = self.room.processes.get(name)
        if process is None:
            process = self.room.start_service(name, **settings)
        else:
            assert process.exit_status is not None, f"{name} is running already"
            process.environment = {**process.environment, **as_variables(settings)}
            process.start()
        await self._wait_for(process)

    async def restart(self, name, **settings):
        """kill -9, then start."""
        await self.kill(name)
        await self.start(name, **settings)

    async def accept_database(self, service):
        """What `cardroom admin accept-database` does, after a test has deleted or swapped one."""
        await asyncio.to_thread(accept_databases, self.settings, [service], "test")

    async def freeze(self, name):
        self.room.processes[name].send_signal(signal.SIGSTOP)
        await eventually(lambda: psutil.Process(self.pid(name)).status() == psutil.STATUS_STOPPED)

    async def thaw(self, name):
        self.room.processes[name].send_signal(signal.SIGCONT)

    async def add_replica(self, service, **settings):
        """Start another process of a service on other ports. Returns its name, like "ledger-2"."""
        name = next(f"{service}-{n}" for n in range(2, 99) if f"{service}-{n}" not in self.names)
        own = {"listen_port": self.spare_port(), "metrics_port": self.spare_port()}
        if service == GATEWAY:
            self._http_ports[name] = self.spare_port()
            own["port"] = self._http_ports[name]
        if service == BACKOFFICE:
            own["server_api_port"], _grpc_port = self.spare_port(), self.spare_port()
        await self._wait_for(self.room.start_service(service, name, **own | settings))
        return name

    async def _wait_for(self, process):
        self._ended_on_purpose.add(process.name)  # a failure to start is raised, not noted
        await asyncio.to_thread(wait_until_serving, [process])
        self._ended_on_purpose.remove(process.name)
        await asyncio.to_thread(self.room.wait_until_reached, [process])
        for (address, _key), channel in self._channels.items():
            if address == process.address:
                await channel.channel_ready()

    async def close_tables(self):
        """Void every hand, and wait until no table is open at the hosts that are running."""
        games = tuple(map(table_service, self.settings.games))
        hosts = [
            TableOperatorServiceStub(self.operator_channel(name))
            for name, process in self.room.processes.items()
            if name.startswith(games) and process.exit_status is None
        ]

        async def all_closed():
            found = 0
            for host in hosts:
                for table in (await host.ListOpenTables(ListOpenTablesRequest())).tables:
                    found += 1
                    with suppress(Refusal):  # it may have just closed by itself
                        await host.CloseTable(CloseTableRequest(table_id=table.id, void_hand=True))
            return not found

        await eventually(all_closed)

    def log_text(self, name):
        return self.room.processes[name].log_path.read_text(errors="replace")

    def logs(self, name, event=None):
        """A service's log lines so far, across restarts, as dicts. Only `event`'s, if given."""
        *whole_lines, _unfinished = self.log_text(name).split("\n")
        return [line for line in map(_parse, whole_lines) if event in (None, line["event"])]

    def expect_error(self, event):
        """Let services log errors whose event has this text in it."""
        self._expected_errors.add(event)

    async def metrics(self, name):
        """All of a service's samples, each with its `name`, `labels` and `value`."""
        return await asyncio.to_thread(scrape, self.room.processes[name].metrics_address)

    async def metric(self, name, sample_name, **labels):
        """The sum of the samples that have this name and at least these labels."""
        return sum(
            sample.value
            for sample in await self.metrics(name)
            if sample.name == sample_name and labels.items() <= sample.labels.items()
        )

    def recent_logs(self):
        lines = []
        for name in self.names:
            if self._is_ours(name):
                lines += [f"--- {name}", *map(_show, self.logs(name)[-_SHOWN_LINES:])]
        return "\n".join(lines)

    def _is_ours(self, name):
        return self.room.processes[name].service != NATS

    def _note_if_crashed(self, name):
        """Returns whether it is running."""
        process = self.room.processes[name]
        if process.exit_status is not None and name not in self._ended_on_purpose:
            self._faults.append(f"{name} crashed: it {process.how_it_ended()}")
            self._ended_on_purpose.add(name)
        return process.exit_status is None

    def _note_if_unclean(self, name):
        process = self.room.processes[name]
        if self._is_ours(name) and process.exit_status != 0:
            self._faults.append(f"{name} did not stop cleanly: it {process.how_it_ended()}")

    def _unexpected_errors(self):
        return [
            f"{name} logged an error: {_show(line)}"
            for name in self.names
            if self._is_ours(name)
            for line in self.logs(name)
            if line["level"] in ("error", "critical")
            and not any(expected in line["event"] for expected in self._expected_errors)
        ][:_SHOWN_LINES]


@cache
def shared_forker():
    """One for all of a session's stacks. Processes with other PYTHON* variables start afresh."""
    forker = Forker(_UNPATCHED_ENVIRONMENT)
    atexit.register(forker.close)
    return forker


def _parse(text):
    try:
        line = json.loads(text)
    except ValueError:
        line = None
    return line if isinstance(line, dict) else {"level": "error", "event": text}


def _show(line):
    rest = {key: value for key, value in line.items() if key not in ("service", "exception")}
    return " ".join(f"{k}={v}" for k, v in rest.items()) + (
        f"\n{line['exception']}" if "exception" in line else ""
    )
