"""A PostgreSQL server of one's own, with data that is deleted afterwards."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psycopg

from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.ports import LOOPBACK, reserve_ports
from cardroom_supervisor.processes.process import Process, stop_all, wait_until_serving
from cardroom_supervisor.processes.process_group import ProcessGroup
from cardroom_supervisor.servers import debian

POSTGRESQL = "postgresql"

_USER = "cardroom"
_PARAMETERS = {
    "unix_socket_directories": "",
    "max_connections": 300,
    "dynamic_shared_memory_type": "mmap",
    # The defaults, said here because load and chaos figures mean nothing without them.
    "fsync": "on",
    "synchronous_commit": "on",
    "full_page_writes": "on",
}


@dataclass(frozen=True, slots=True)
class PostgresqlServer:
    process: Process
    password: str

    def new_database(self, address: str | None = None) -> str:
        """The URL of a new, empty database. `address` is that of a proxy, if there is one."""
        name = f"cardroom_{secrets.token_hex(6)}"
        with psycopg.connect(url_of(self.password, self.process.address), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return url_of(self.password, address or self.process.address, name)


class Installation:
    """PostgreSQL's programs, and a folder for its data in which they run."""

    def __init__(self, folder: Path, group: ProcessGroup) -> None:
        self.folder = folder
        self.password = secrets.token_hex(16)
        self._group = group
        self._programs, environment = _find_programs(folder)
        self._environment = {**environment, "PGUSER": _USER, "PGPASSWORD": self.password}
        (folder / "password").write_text(self.password)
        self._options = {"cwd": folder, **_as_ordinary_user(folder)}

    def make_cluster(self, name: str) -> None:
        self.run(
            *("initdb", f"--pgdata={name}", f"--username={_USER}", "--no-sync"),
            *("--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--locale=C"),
        )

    def run(self, program: str, *arguments: str) -> None:
        done = subprocess.run(
            [self._programs / program, *arguments],
            env=self._environment,
            capture_output=True,
            text=True,
            check=False,
            **self._options,
        )
        if done.returncode:
            raise StartupError(f"PostgreSQL could not start: {' '.join(done.stderr.split())}")

    def server(self, name: str, host: str, port: int, **parameters: object) -> Process:
        """Not yet started. Its data is the cluster of the same name."""
        address = f"{host}:{port}"
        parameters = {**_PARAMETERS, "listen_addresses": host, "port": port, **parameters}
        return Process(
            name,
            POSTGRESQL,
            [str(self._programs / "postgres"), "-D", name]
            + [f"--{parameter}={value}" for parameter, value in parameters.items()],
            self._environment,
            self._group,
            self.folder / f"{name}.log",
            partial(_answers, url_of(self.password, address)),
            address,
            stop_signal=signal.SIGQUIT,  # its data is about to be deleted, so needs no checkpoint
            popen_options=self._options,
        )


@contextmanager
def temporary_installation() -> Iterator[Installation]:
    """Raises `StartupError` if PostgreSQL can't be had."""
    with (
        tempfile.TemporaryDirectory(prefix="cardroom-postgresql-") as folder,
        closing(ProcessGroup()) as group,
    ):
        yield Installation(Path(folder), group)


@contextmanager
def private_postgresql() -> Iterator[PostgresqlServer]:
    """Serves on a free loopback port. Raises `StartupError` if PostgreSQL can't be had."""
    with reserve_ports() as ports, temporary_installation() as installation:
        installation.make_cluster(POSTGRESQL)
        process = installation.server(POSTGRESQL, LOOPBACK, ports[0])
        process.start()
        try:
            wait_until_serving([process])
            yield PostgresqlServer(process, installation.password)
        finally:
            stop_all([process])


def url_of(password: str, address: str, database: str = "postgres") -> str:
    return f"postgresql://{_USER}:{password}@{address}/{database}"


def _answers(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=2).close()
    except psycopg.OperationalError:
        return False
    return True


def _as_ordinary_user(folder: Path) -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in (folder, folder / "password"):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _find_programs(scratch: Path) -> tuple[Path, dict[str, str]]:
    """The folder of PostgreSQL's programs, and the environment that they need."""
    environment = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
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
        return programs, {**environment, "LD_LIBRARY_PATH": debian.library_path(root)}
    raise StartupError(f"PostgreSQL was not found{cause}; install it and put `initdb` on PATH.")


def _debian_programs(root: Path) -> Path | None:
    found = [initdb.parent for initdb in root.glob("usr/lib/postgresql/*/bin/initdb")]
    return max(found, key=lambda folder: float(folder.parent.name), default=None)
