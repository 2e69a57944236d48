"""Finds the nats-server program, and writes its configuration."""

import json
import os
import shutil
import sys
from pathlib import Path

from cardroom_cli.stack import debian
from cardroom_runtime.settings import Settings
from cardroom_runtime.startup import StartupError

# Debian's package puts it here, which is not on an ordinary user's PATH.
SYSTEM_FOLDER = "/usr/sbin"


def find_nats_server(configured: Path | None) -> str:
    if configured is not None:
        if program := shutil.which(configured):
            return str(program)
        raise StartupError(f"nats_server_path is {configured}, which is not a program.")
    unpacked = debian.cache_dir() / "nats-server"
    folders = [*os.get_exec_path(), SYSTEM_FOLDER, f"{unpacked}/usr/sbin", f"{unpacked}/usr/bin"]
    search_path = os.pathsep.join(folders)
    if program := shutil.which("nats-server", path=search_path):
        return program
    cause = ""
    if debian.can_unpack():
        print(
            f"nats-server is not installed, so the system's package is unpacked into {unpacked}.",
            file=sys.stderr,
        )
        try:
            debian.unpack("nats-server", unpacked)
        except debian.UnpackFailed as error:
            cause = f" and could not be unpacked ({error})"
    if program := shutil.which("nats-server", path=search_path):
        return program
    raise StartupError(
        f"nats-server was not found{cause}; install it with `{_install_command()}`, "
        "or name it in CARDROOM_NATS_SERVER_PATH."
    )


def write_nats_config(settings: Settings) -> Path:
    """The token goes in a file that only we can read, as anyone can read a command line."""
    config = {
        "host": settings.internal_host,
        "port": settings.nats_port,
        "authorization": {"token": settings.key("nats_token")},
    }
    path = settings.data_dir / "nats.conf"
    path.touch(mode=0o600)
    path.write_text(json.dumps(config, indent=2, ensure_ascii=False) + "\n")
    return path


def _install_command() -> str:
    if debian.can_unpack():
        return "sudo apt-get install nats-server"
    if sys.platform == "darwin":
        return "brew install nats-server"
    return "go install github.com/nats-io/nats-server/v2@latest"
