"""The two kinds of database that every service must run on."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest

from cardroom_cli.stack import debian
from cardroom_cli.stack.ports import LOOPBACK, reserve_ports
from cardroom_cli.stack.private import GivenSettings
from cardroom_cli.stack.process import Process, stop_all, wait_until_serving
from cardroom_cli.stack.process_group import ProcessGroup


class DatabaseKind:
    name: str

    def fresh_url(self):
        """The `database_url` setting for a new, empty database."""
        raise NotImplementedError

    def settings(self, data_dir, **values):
        """Settings for a new, empty database, for a test that opens one in its own process."""
        return GivenSettings(data_dir=data_dir, database_url=self.fresh_url(), **values)


class Sqlite(DatabaseKind):
    name = "sqlite"

    def fresh_url(self):
        return None


class Postgresql(DatabaseKind):
    name = "postgresql"

    def __init__(self, server_url):
        self._server_url = server_url

    def fresh_url(self):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(f"{self._server_url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._server_url}/{name}"

    def answers(self):
        try:
            psycopg.connect(f"{self._server_url}/postgres", connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgresql():
    with (
        tempfile.TemporaryDirectory(prefix="cardroom-postgresql-") as scratch,
        reserve_ports() as ports,
        closing(ProcessGroup()) as group,
    ):
        folder = Path(scratch)
        programs, environment = _find_programs(folder)
        password = secrets.token_hex(16)
        (folder / "password").write_text(password)
        options = {"cwd": folder, **_as_ordinary_user(folder)}
        initdb = subprocess.run(
            [
                *(programs / "initdb", "--pgdata=data", "--username=cardroom", "--no-sync"),
                *("--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--locale=C"),
            ],
            env=environment,
            capture_output=True,
            text=True,
            **options,
        )
        if initdb.returncode:
            pytest.fail(f"initdb failed: {initdb.stderr.strip()}", pytrace=False)
        server = Postgresql(f"postgresql://cardroom:{password}@{LOOPBACK}:{ports[0]}")
        parameters = {
            "listen_addresses": LOOPBACK,
            "port": ports[0],
            "unix_socket_directories": "",
            "max_connections": 300,
            "dynamic_shared_memory_type": "mmap",
        }
        process = Process(
            "postgresql",
            [str(programs / "postgres"), "-D", "data"]
            + [f"--{name}={value}" for name, value in parameters.items()],
            environment,
            group,
            folder / "postgresql.log",
            server.answers,
            f"{LOOPBACK}:{ports[0]}",
            stop_signal=signal.SIGQUIT,  # its data is about to be deleted, so needs no checkpoint
            popen_options=options,
        )
        process.start()
        try:
            wait_until_serving([process])
            yield server
        finally:
            stop_all([process])


def _as_ordinary_user(folder):
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in (folder, folder / "password"):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _find_programs(scratch):
    """The folder of PostgreSQL's programs, and the environment that they need."""
    environment = {"PATH": os.environ["PATH"], "LC_ALL": "C"}
    if programs := _debian_programs(Path("/")):
        return programs, environment
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent, environment
    # Root's cache is closed to the user that the server runs as.
    root = (scratch if os.geteuid() == 0 else debian.cache_dir()) / "postgresql"
    cause = ""
    if not root.exists() and debian.can_unpack():
        try:
            debian.unpack("postgresql", root)
        except debian.UnpackFailed as error:
            cause = f" and could not be unpacked ({error})"
    if programs := _debian_programs(root):
        libraries = os.pathsep.join(map(str, root.glob("**/lib/*-linux-*")))
        return programs, {**environment, "LD_LIBRARY_PATH": libraries}
    pytest.fail(
        f"These tests need PostgreSQL, which was not found{cause}; "
        "install it and put `initdb` on PATH.",
        pytrace=False,
    )


def _debian_programs(root):
    found = [initdb.parent for initdb in root.glob("usr/lib/postgresql/*/bin/initdb")]
    return max(found, key=lambda folder: float(folder.parent.name), default=None)
