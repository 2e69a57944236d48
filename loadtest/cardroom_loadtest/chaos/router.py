"""A network of one's own: a namespace for each process, and a router that can fail their links.

The router is a namespace too, with a veth pair to each of the others and no link to anywhere else.
The run itself moves into it, so its players and probes reach every process whatever is cut.
"""

import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from ipaddress import IPv4Network
from itertools import count
from pathlib import Path

from cardroom_loadtest.chaos.bad_link import BadLink, Impairment
from cardroom_loadtest.chaos.schedule import Fault, Kind
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.namespaces import Machine, entered

SUBNET = "198.18.0.0/24"  # reserved for tests of networks

_ROUTER, *_HOSTS = map(str, IPv4Network(SUBNET).hosts())
_BAD_LINK = "bad"
_BAD_LINK_TABLE = 1
_IMPAIRMENTS = {
    Kind.LOSE_PACKETS: Impairment(lost_share=0.25),
    Kind.DELAY: Impairment(delay_s=0.1, jitter_s=0.1),
}


@contextmanager
def private_network() -> Iterator["Router"]:
    """Enter it before any thread that opens sockets has started, since those would stay outside.

    Raises `StartupError` without the rights or programs.
    """
    with ExitStack() as on_exit:
        yield Router(on_exit)


class Router:
    def __init__(self, on_exit: ExitStack) -> None:
        self._on_exit = on_exit
        self._program = _find_ip()
        self._machines: dict[str, Machine] = {}
        self._priorities = count()
        self._namespace = self._new_namespace()
        on_exit.enter_context(entered(self._namespace))
        try:
            _set_ipv4("ip_forward", 1)
            for scope in ("all", "default"):  # or it drops what comes back from the bad link
                _set_ipv4(f"conf/{scope}/rp_filter", 0)
            self._bad_link = on_exit.enter_context(closing(BadLink(_BAD_LINK)))
        except OSError as error:
            raise StartupError(f"--network can't set up its router: {error}.") from None
        self._configure(
            self._namespace,
            "link set lo up",
            f"link set {_BAD_LINK} up",
            f"route add {SUBNET} dev {_BAD_LINK} table {_BAD_LINK_TABLE}",
        )

    def machine(self, name: str) -> Machine:
        """The machine of the process with this name, which is made on first use."""
        if name not in self._machines:
            machine = Machine(_HOSTS[len(self._machines)], self._new_namespace())
            device = _device(machine.host)
            self._configure(
                self._namespace,
                f"link add {device} type veth peer name eth0 netns {machine.namespace}",
                f"address add {_ROUTER} peer {machine.host} dev {device}",
                f"link set {device} up",
            )
            self._configure(
                machine.namespace,
                "link set lo up",
                f"address add {machine.host} peer {_ROUTER} dev eth0",
                "link set eth0 up",
                f"route add {SUBNET} via {_ROUTER}",
            )
            self._machines[name] = machine
        return self._machines[name]

    @contextmanager
    def impaired(self, fault: Fault) -> Iterator[None]:
        """Packets are dropped silently, so neither end is told."""
        own, peers = self._machines[fault.target].host, [self._machines[p] for p in fault.peers]
        paths = []
        if fault.kind is not Kind.DROP_INBOUND:
            paths += [(own, peer.host) for peer in peers]
        if fault.kind is not Kind.DROP_OUTBOUND:
            paths += [(peer.host, own) for peer in peers]
        if impairment := _IMPAIRMENTS.get(fault.kind):
            detours = (
                f"from {source} to {goal} iif {_device(source)} table {_BAD_LINK_TABLE}"
                for source, goal in paths
            )
            with self._bad_link.impairing(paths, impairment), self._rules(detours):
                yield
        else:
            with self._rules(f"from {source} to {goal} blackhole" for source, goal in paths):
                yield

    @contextmanager
    def _rules(self, rules: Iterable[str]) -> Iterator[None]:
        # Its own priority keeps a fault's rules apart from another's. The main table's is 32,766.
        priority = 1 + next(self._priorities) % 32_000
        rules = [f"priority {priority} {rule}" for rule in rules]
        self._configure(self._namespace, *(f"rule add {rule}" for rule in rules))
        try:
            yield
        finally:
            self._configure(self._namespace, *(f"rule delete {rule}" for rule in rules))

    def _new_namespace(self) -> str:
        """It loses its name at once, so it ends with us and its processes, however we end."""
        name = f"cardroom-{secrets.token_hex(6)}"
        path = Path("/var/run/netns", name)
        try:
            self._ip("netns", "add", name)
            file = self._on_exit.enter_context(path.open("rb"))
        except StartupError as error:
            raise StartupError(
                f"--network must make network namespaces, so run it as root. {error}"
            ) from None
        finally:
            if path.exists():
                self._ip("netns", "delete", name)
        return f"/proc/{os.getpid()}/fd/{file.fileno()}"

    def _configure(self, namespace: str, *commands: str) -> None:
        with entered(namespace):
            self._ip("-batch", "-", lines=commands)

    def _ip(self, *arguments: str, lines: Iterable[str] = ()) -> None:
        done = subprocess.run(
            [self._program, *arguments],
            input="".join(f"{line}\n" for line in lines),
            capture_output=True,
            text=True,
            check=False,
            process_group=0,  # out of reach of Ctrl-C
        )
        if done.returncode:
            raise StartupError(f"`ip` failed: {' '.join(done.stderr.split())}.")


def _find_ip() -> str:
    if sys.platform != "linux":
        raise StartupError("--network needs Linux, for its network namespaces.")
    # An ordinary user's PATH may lack these folders, and they should hear that they need root.
    if program := shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin"):
        return program
    raise StartupError("--network needs the program `ip`; install the package iproute2.")


def _set_ipv4(name: str, value: int) -> None:
    """Each namespace has its own settings, and this is the calling thread's."""
    Path("/proc/sys/net/ipv4", name).write_text(f"{value}\n")


def _device(host: str) -> str:
    """The router's end of the link to this host."""
    return f"veth{host.rpartition('.')[2]}"
