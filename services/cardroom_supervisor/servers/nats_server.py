"""Finds the nats-server program, and writes its configuration."""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from cardroom_room.settings import Settings
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.config.tls import check_internal_certificate
from cardroom_supervisor.layout import NatsNode, reachable
from cardroom_supervisor.servers import debian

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


def write_nats_config(settings: Settings, node: NatsNode, routes: Sequence[str]) -> Path:
    """`routes` are the addresses of the cluster's other nodes.

    The token goes in a file that only we can read, as anyone can read a command line.
    """
    token = settings.key("nats_token")
    tls = _tls(settings)
    config: dict[str, object] = {
        "server_name": node.name,
        "host": settings.internal_host,
        "port": node.port,
        "authorization": {"token": token},
        **tls,
    }
    if node.route_port is not None:
        # Nodes check each other's certificates against the address that they dial.
        check_internal_certificate(settings, reachable(settings.internal_host))
        password = hashlib.sha256(token.encode()).hexdigest()  # fit for a URL, whatever the token
        config["cluster"] = {
            "name": "cardroom",
            "host": settings.internal_host,
            "port": node.route_port,
            "authorization": {"user": "route", "password": password},
            **tls,
            "no_advertise": True,  # clients are told every node's address in nats_url
            "routes": [f"nats-route://route:{password}@{route}" for route in routes],
        }
    path = settings.data_dir / f"{node.name}.conf"
    path.touch(mode=0o600)
    path.write_text(json.dumps(config, indent=2, ensure_ascii=False) + "\n")
    return path


def _tls(settings: Settings) -> dict[str, object]:
    if settings.internal_tls_ca_file is None:
        return {}
    check_internal_certificate(settings, settings.internal_tls_name)
    return {
        "tls": {
            "ca_file": str(settings.internal_tls_ca_file),
            "cert_file": str(settings.internal_tls_cert_file),
            "key_file": str(settings.internal_tls_key_file),
            "verify": True,
            "timeout": 10,  # seconds for a handshake, which a client that is starting may need
        }
    }


def _install_command() -> str:
    if debian.can_unpack():
        return "sudo apt-get install nats-server"
    if sys.platform == "darwin":
        return "brew install nats-server"
    return "go install github.com/nats-io/nats-server/v2@latest"
