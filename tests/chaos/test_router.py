"""The network of `cardroom chaos --network`, seen by sockets on its machines. It needs root."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from cardroom_loadtest.chaos.router import private_network
from cardroom_loadtest.chaos.schedule import Fault, Kind
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.namespaces import entered
from tests.harness.commands import CARDROOM, environment
from tests.harness.tools import require

WAIT_S = 30


@contextmanager
def sockets_on(router, *names):
    with ExitStack() as on_exit:
        sockets = []
        for machine in map(router.machine, names):
            with entered(machine.namespace):
                sockets.append(end := on_exit.enter_context(socket.socket(type=socket.SOCK_DGRAM)))
            end.bind((machine.host, 0))
            end.settimeout(WAIT_S)
        yield sockets


def send(source, goal, data):
    source.sendto(data, goal.getsockname())


def arrives(source, goal):
    send(source, goal, b"hello")
    return goal.recv(9) == b"hello"


@pytest.mark.parametrize("kind", [Kind.PARTITION, Kind.DROP_INBOUND, Kind.DROP_OUTBOUND])
def test_a_partition_drops_only_the_packets_that_it_names(kind):
    with private_network() as router, sockets_on(router, "a", "b", "c") as (a, b, c):
        cut = {Kind.DROP_INBOUND: [(b, a)], Kind.DROP_OUTBOUND: [(a, b)]}.get(
            kind, [(a, b), (b, a)]
        )
        fault = Fault(kind, "a", peers=("b",))
        with router.impaired(fault):
            with router.impaired(fault):
                pass  # the end of one fault must not mend another
            for path in [(a, b), (b, a), (a, c), (c, a), (b, c)]:
                if path in cut:
                    send(*path, b"dropped")
                else:
                    assert arrives(*path)
        assert arrives(a, b)
        assert arrives(b, a)


def test_packets_are_delayed_and_lost():
    with private_network() as router, sockets_on(router, "a", "b") as (a, b):
        with router.impaired(Fault(Kind.DELAY, "a", peers=("b",))):
            sent_s = time.monotonic()
            assert arrives(a, b)
            assert arrives(b, a)
            assert time.monotonic() - sent_s >= 0.2
        with router.impaired(Fault(Kind.LOSE_PACKETS, "a", peers=("b",))):
            for data in [b"counted"] * 100 + [b"end"] * 30:
                send(a, b, data)
            assert 40 < len(list(iter(lambda: b.recv(9), b"end"))) < 100


def test_it_has_no_way_out_changes_nothing_outside_and_leaves_nothing():
    def show(*what):
        return subprocess.check_output([require("ip"), *what], text=True)

    def outside():
        forwarding = Path("/proc/sys/net/ipv4/ip_forward").read_text()
        return show("-brief", "link"), show("route"), show("rule"), forwarding

    before, home = outside(), Path("/proc/thread-self/ns/net").readlink()
    with Path("/proc/thread-self/ns/net").open("rb") as home_file, private_network() as router:
        machines = [router.machine("a"), router.machine("b")]
        with router.impaired(Fault(Kind.PARTITION, "a", peers=("b",))):
            with entered(f"/proc/self/fd/{home_file.fileno()}"):
                assert outside() == before
            for namespace in (None, machines[0].namespace):
                with entered(namespace):
                    assert {line[:9] for line in show("route").splitlines()} == {"198.18.0."}
        # Without a name, a namespace ends with the last process that holds it, even after kill -9.
        held = {Path(machine.namespace).stat().st_ino for machine in machines}
        assert held.isdisjoint(inodes_in("/var/run/netns"))
    assert held.isdisjoint(inodes_in("/proc/self/fd"))
    assert Path("/proc/thread-self/ns/net").readlink() == home


def inodes_in(folder):
    for path in Path(folder).iterdir():
        with suppress(FileNotFoundError):
            yield path.stat().st_ino


def test_without_the_rights_it_says_so():
    without_rights = [require("setpriv"), "--bounding-set=-all"] if os.geteuid() == 0 else []
    done = subprocess.run(
        [*without_rights, CARDROOM, "chaos", "--network"],
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "so run it as root" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_without_the_program_it_says_so(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(StartupError, match="install the package iproute2"), private_network():
        pass
