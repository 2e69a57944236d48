"""PostgreSQL with a synchronous standby, each on a machine of its own."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import psycopg

from cardroom_loadtest.chaos.router import SUBNET
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.namespaces import Machine
from cardroom_supervisor.processes.process import Process, stop_all, wait_until_serving
from cardroom_supervisor.room.room import Machines
from cardroom_supervisor.servers.postgresql import (
    POSTGRESQL,
    Installation,
    temporary_installation,
    url_of,
)

_NAMES = (POSTGRESQL, f"{POSTGRESQL}-2")
_PORT = 5432
_PARAMETERS = {
    "synchronous_standby_names": "*",  # without its standby, a primary confirms no commit
    "wal_keep_size": "256MB",
    # By default, replication takes up to a minute to notice that a link is lost.
    "wal_sender_timeout": "5s",
    "wal_receiver_timeout": "5s",
    "wal_retrieve_retry_interval": "200ms",
}
_IN_SYNC = "SELECT true FROM pg_stat_replication WHERE state = 'streaming' AND sync_state = 'sync'"
_PATIENCE_S = 60
_POLL_S = 0.1


class PrimaryAndStandby:
    def __init__(self, installation: Installation, machines: Machines) -> None:
        self._installation = installation
        first, second = map(machines, _NAMES)
        self.servers = [
            self._server(_NAMES[0], first, second),
            self._server(_NAMES[1], second, first),
        ]
        """The primary comes first."""
        either = url_of(installation.password, f"{first.host},{second.host}")
        self.url = f"{either}?target_session_attrs=read-write"

    def wait_until_in_sync(self) -> None:
        """Only then has the standby everything that the primary has shown to anybody."""
        self._ask_until_true(self.servers[0], _IN_SYNC, "has no synchronous standby")

    def promote_standby(self) -> None:
        """The primary must be dead. It becomes the standby, which the caller is to start."""
        self.servers.reverse()
        promote = "SELECT CASE WHEN pg_is_in_recovery() THEN pg_promote() ELSE true END"
        self._ask_until_true(self.servers[0], promote, "could not be promoted")
        shutil.rmtree(self._installation.folder / self.servers[1].name)
        self.copy_to_standby()

    def copy_to_standby(self) -> None:
        primary, standby = self.servers
        host = primary.address.rpartition(":")[0]
        self._installation.run(
            *("pg_basebackup", f"--host={host}", f"--pgdata={standby.name}"),
            *("--checkpoint=fast", "--no-sync", "--no-manifest"),
        )
        (self._installation.folder / standby.name / "standby.signal").touch()

    def _server(self, name: str, own: Machine, other: Machine) -> Process:
        source = f"host={other.host} connect_timeout=2"  # which only a standby uses
        server = self._installation.server(
            name, own.host, _PORT, primary_conninfo=source, **_PARAMETERS
        )
        server.namespace = own.namespace
        return server

    def _ask_until_true(self, server: Process, query: str, problem: str) -> None:
        url = url_of(self._installation.password, server.address)
        deadline_s = time.monotonic() + _PATIENCE_S
        while time.monotonic() < deadline_s:
            with (
                suppress(psycopg.OperationalError),
                psycopg.connect(url, autocommit=True, connect_timeout=2) as connection,
            ):
                if connection.execute(query).fetchone() == (True,):
                    return
            time.sleep(_POLL_S)
        raise StartupError(f"{server.name} {problem} after {_PATIENCE_S} s.")


@contextmanager
def primary_and_standby(machines: Machines) -> Iterator[PrimaryAndStandby]:
    """Their data is deleted afterwards. Raises `StartupError` if PostgreSQL can't be had."""
    with temporary_installation() as installation, ExitStack() as on_exit:
        pair = PrimaryAndStandby(installation, machines)
        primary, standby = pair.servers

        def start(server: Process) -> None:
            server.start()
            on_exit.callback(stop_all, [server])
            wait_until_serving([server])

        installation.make_cluster(primary.name)
        (installation.folder / primary.name / "pg_hba.conf").write_text(
            f"host all,replication all {SUBNET} scram-sha-256\n"
        )
        start(primary)
        pair.copy_to_standby()
        start(standby)
        pair.wait_until_in_sync()
        yield pair
