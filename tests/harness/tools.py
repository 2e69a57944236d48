"""The programs that tests run. `make test` runs this module first, to get those that are missing.

It needs no root: what it fetches goes in the user's cache, behind launchers on the tests' PATH.
"""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest

from cardroom_console.output import say
from cardroom_proto.words import all_of
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.servers import debian
from cardroom_supervisor.servers.nats_server import find_nats_server

_GET_MICROMAMBA = "bash <(curl -L https://micro.mamba.pm/install.sh)"


@dataclass(frozen=True)
class Tool:
    programs: tuple[str, ...]
    package: str
    source: str | None = None  # "debian" or "conda-forge", if we can fetch it
    folder: str = "usr/bin"  # of its programs, within the package
    stand_ins: tuple[str, ...] = ()  # other commands that do its one program's work
    version_flag: str = "--version"
    least_version: tuple[int, ...] = ()
    paths: Mapping[str, str] = field(default_factory=dict)  # variables that lead into the package

    def lack(self):
        """What is missing, and the command that mends it."""
        name = all_of(self.programs)
        if self.least_version:
            name += f" ({'.'.join(map(str, self.least_version))} or later)"
        if self.source == "conda-forge":
            cure = f"put micromamba or conda on PATH, as `{_GET_MICROMAMBA}` does"
        else:
            cure = f"run `sudo apt-get install {self.package}` or your system's equivalent"
        return f"Some tests need {name}: {cure}, and then run `make test`."


TOOLS = (
    Tool(("gcc",), "gcc"),
    Tool(("git",), "git"),
    Tool(("openssl",), "openssl"),
    Tool(("ip",), "iproute2"),
    Tool(("setpriv",), "util-linux"),
    Tool(("curl",), "curl", "debian"),
    # The server is in the same package, which `private_postgresql` looks for in the same place.
    Tool(("pg_dump", "pg_restore", "psql"), "postgresql", "debian", "usr/lib/postgresql/*/bin"),
    Tool(("pgbouncer",), "pgbouncer", "debian", "usr/sbin"),
    Tool(("prometheus", "promtool"), "prometheus", "debian"),
    Tool(("amtool",), "prometheus-alertmanager", "debian"),
    Tool(("protoc",), "protobuf-compiler", "debian"),
    Tool(("grpc_java_plugin",), "protobuf-compiler-grpc-java-plugin", "debian"),
    Tool(
        ("chromium",),
        "chromium",
        "debian",
        "usr/lib/chromium",
        stand_ins=("chromium-browser", "google-chrome"),
        paths={"FONTCONFIG_PATH": "etc/fonts", "XDG_DATA_HOME": "usr/share"},  # for fonts
    ),
    Tool(
        ("chromium-headless-shell",),
        "chromium-headless-shell",
        "debian",
        "usr/lib/chromium",
        stand_ins=("chromium-browser", "google-chrome"),
        paths={"FONTCONFIG_PATH": "etc/fonts", "XDG_DATA_HOME": "usr/share"},
    ),
    Tool(("firefox-esr",), "firefox-esr"),
    Tool(("geckodriver",), "geckodriver", "conda-forge", "bin"),
    # These two can't be unpacked elsewhere, because they run helpers from fixed paths.
    Tool(("WebKitWebDriver",), "webkit2gtk-driver"),
    Tool(("Xvfb",), "xvfb"),
    Tool(("node", "npm", "npx"), "nodejs", "conda-forge", "bin", least_version=(20, 19)),
    Tool(("java", "javac"), "openjdk", "conda-forge", "bin", least_version=(17,)),
    Tool(("grpcurl",), "grpcurl", "conda-forge", "bin"),
    Tool(("helm",), "kubernetes-helm", "conda-forge", "bin"),
    Tool(
        ("docker-compose",),
        "docker-compose",
        "conda-forge",
        "bin",
        stand_ins=("docker compose",),
        version_flag="version",
        least_version=(2, 23, 1),
    ),
)

# Java libraries, by Debian package.
JARS = {
    "libgoogle-gson-java": ("gson",),
    "libgeronimo-annotation-1.3-spec-java": ("geronimo-annotation-1.3-spec",),
    "libgrpc-java": tuple(
        f"grpc-{part}" for part in ("api", "context", "core", "netty", "protobuf-lite", "stub")
    ),
    "libguava-java": ("guava",),
    "libnetty-java": tuple(
        f"netty-{part}"
        for part in (
            *("buffer", "codec", "codec-http", "codec-http2"),
            *("common", "handler", "resolver", "transport"),
        )
    ),
    "libperfmark-java": ("perfmark-api",),
    "libprotobuf-java": ("protobuf",),
}


class FetchFailed(Exception):
    """Its text is the cause."""


def launchers():
    return debian.cache_dir() / "bin"


@cache
def require(name):
    """Its path. Without it the test fails, in one sentence."""
    [tool] = (tool for tool in TOOLS if name in tool.programs)
    if not _is_on_path(tool):
        pytest.fail(tool.lack(), pytrace=False)
    return shutil.which(name)


def class_path(*names):
    """Of these jars. Without one the test fails, in one sentence."""
    package_of = {name: package for package, jars in JARS.items() for name in jars}
    found = {name: _find_jar(package_of[name], name) for name in names}
    for name, path in found.items():
        if path is None:
            pytest.fail(Tool((f"{name}.jar",), package_of[name]).lack(), pytrace=False)
    return os.pathsep.join(map(str, found.values()))


def _find_jar(package, name):
    places = (
        root / f"usr/share/java/{name}.jar" for root in (Path("/"), debian.cache_dir() / package)
    )
    return next(filter(Path.exists, places), None)


def provide_jars(package):
    """Unpack it, unless the machine has it. Returns what is wrong, or None."""
    first, cause = JARS[package][0], ""
    if not _find_jar(package, first) and debian.can_unpack():
        say(f"Unpacking {package} into {debian.cache_dir() / package}")
        try:
            debian.unpack(package, debian.cache_dir() / package)
        except debian.UnpackFailed as error:
            cause = f"{package} could not be fetched ({error}). "
    return None if _find_jar(package, first) else cause + Tool((f"{first}.jar",), package).lack()


def postgresql_programs(major):
    """The folder of that version's server and client, from conda-forge."""
    # Root's cache is closed to the user that a server then runs as.
    cache_dir = Path("/var/cache/cardroom") if os.geteuid() == 0 else debian.cache_dir()
    cache_dir.mkdir(parents=True, exist_ok=True)
    root = cache_dir / f"postgresql-{major}"
    with root.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (root / "bin/initdb").exists():
            _fetch_from_conda_forge(f"postgresql={major}", root)
    if not (root / "bin/initdb").exists():
        pytest.fail(Tool((f"PostgreSQL {major}",), "", "conda-forge").lack(), pytrace=False)
    return root / "bin"


def provide(tool):
    """Give it launchers, unless the machine has it. Returns what is wrong, or None."""
    if _is_on_path(tool):
        _remove_launchers(tool)
        return None
    for command in tool.stand_ins:
        if _will_do(tool, command.split()):
            _write_launcher(tool.programs[0], command.split(), {})
            return None
    cause = ""
    try:
        if tool.source and _launch_from_cache(tool):
            return None
    except (debian.UnpackFailed, FetchFailed) as error:
        cause = f"{tool.package} could not be fetched ({error}). "
    _remove_launchers(tool)
    return cause + tool.lack()


def _is_on_path(tool):
    if not all(map(shutil.which, tool.programs)):
        return False
    return not tool.least_version or _will_do(tool, tool.programs[:1])


def _will_do(tool, command):
    if not shutil.which(command[0]):
        return False
    done = subprocess.run([*command, tool.version_flag], capture_output=True, text=True)
    version = re.search(r"(\d+)\.(\d+)\.(\d+)", done.stdout)  # conda-forge's Compose has none
    is_too_old = version and tuple(map(int, version.groups())) < tool.least_version
    return done.returncode == 0 and not is_too_old


def _launch_from_cache(tool):
    root = debian.cache_dir() / tool.package
    variables = {}
    if tool.source == "debian":
        if not root.exists() and debian.can_unpack():
            say(f"Unpacking {tool.package} into {root}")
            debian.unpack(tool.package, root)
        variables = {name: root / at for name, at in tool.paths.items() if (root / at).exists()}
        variables["LD_LIBRARY_PATH"] = debian.library_path(root)
    elif not (root / tool.folder / tool.programs[0]).exists():
        _fetch_from_conda_forge(tool.package, root)
    found = {name: max(root.glob(f"{tool.folder}/{name}"), default=None) for name in tool.programs}
    if not all(found.values()):
        return False
    for name, path in found.items():
        _write_launcher(name, [str(path)], variables)
    return True


def _fetch_from_conda_forge(package, root):
    if installer := shutil.which("micromamba") or shutil.which("conda"):
        say(f"Fetching {package} into {root}")
        shutil.rmtree(root, ignore_errors=True)  # what an interrupted try left
        channel = ("--override-channels", "--channel", "conda-forge")
        command = [installer, "create", "--yes", "--prefix", root, *channel, package]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise FetchFailed(" ".join(done.stderr.split())[-300:])


def _write_launcher(name, command, variables):
    """Another run may be using the old one, so it is replaced whole."""
    settings = [f"{variable}={value}" for variable, value in variables.items()]
    draft = launchers() / f"{name}.draft"
    draft.write_text(f'#!/bin/sh\nexec env {shlex.join([*settings, *command])} "$@"\n')
    draft.chmod(0o755)
    draft.replace(launchers() / name)


def _remove_launchers(tool):
    for name in tool.programs:
        (launchers() / name).unlink(missing_ok=True)


def main():
    """What can't be had stops no other test."""
    launchers().mkdir(parents=True, exist_ok=True)
    with launchers().with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        problems = list(filter(None, [*map(provide, TOOLS), *map(provide_jars, JARS)]))
    try:
        find_nats_server(os.environ.get("CARDROOM_NATS_SERVER_PATH") or None)
    except StartupError as error:
        problems.append(str(error))
    for problem in problems:
        say(problem)


if __name__ == "__main__":
    main()
