"""Helm and Compose, from PATH or else fetched once from conda-forge into the user's cache."""

import fcntl
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml

from cardroom_cli.stack.debian import cache_dir

DEPLOY = Path(__file__).parents[2] / "deploy"
CHART = DEPLOY / "helm" / "cardroom"

_PACKAGES = {"helm": "kubernetes-helm", "docker-compose": "docker-compose"}


@cache
def program(name):
    if found := shutil.which(name):
        return found
    package = _PACKAGES[name]
    prefix = cache_dir() / package
    fetched = prefix / "bin" / name
    cause = ""
    if installer := shutil.which("micromamba") or shutil.which("conda"):
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with prefix.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # another test process may be fetching it
            if not fetched.exists():
                channel = ("--override-channels", "--channel", "conda-forge")
                done = run(installer, "create", "--yes", "--prefix", prefix, *channel, package)
                cause = f" and could not be fetched ({' '.join(done.stderr.split())[-300:]})"
    if not fetched.exists():
        pytest.fail(
            f"{name} was not found{cause}: put it on PATH, or put micromamba or conda there and "
            f"the tests will fetch conda-forge's {package}.",
            pytrace=False,
        )
    return str(fetched)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def helm(*arguments, values):
    return run(program("helm"), *arguments, CHART, "--values", "-", input=yaml.safe_dump(values))


def compose_command():
    """Docker's own packages have Compose only as a plug-in."""
    docker = shutil.which("docker")
    if docker and run(docker, "compose", "version").returncode == 0:
        return [docker, "compose"]
    return [program("docker-compose")]
