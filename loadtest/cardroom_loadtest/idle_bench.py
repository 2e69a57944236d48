"""Measures what a room of all the games costs to start, and then while nobody is in it.

It runs `cardroom up` on an empty data folder, and counts that process and all its descendants.
It reads /proc, so it needs Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from cardroom_loadtest.benchmark import new_parser, within
from cardroom_supervisor.processes.forking import RUN_MODULE
from cardroom_supervisor.processes.ports import reserve_ports
from cardroom_supervisor.settings import PREFIX

SECONDS_A_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Result:
    start_cpu_s: float
    core_percent: float
    wakeups_per_s: float
    pss_mib: float
    written_gb_per_day: float


@dataclass(slots=True)
class Counters:
    cpu_s: float = 0.0
    wakeups: int = 0
    written_bytes: int = 0


@contextmanager
def empty_room() -> Iterator[psutil.Process]:
    """`cardroom up` with the default settings, once it has said that it is ready."""
    environment = {k: v for k, v in os.environ.items() if not k.upper().startswith(PREFIX)}
    if nats_server := os.environ.get(f"{PREFIX}NATS_SERVER_PATH"):
        environment[f"{PREFIX}NATS_SERVER_PATH"] = nats_server
    with tempfile.TemporaryDirectory(prefix="cardroom-") as folder, reserve_ports() as ports:
        command = [*RUN_MODULE, "cardroom_cli", "up", "--data", folder, "--port", str(ports[0])]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as up:
            try:
                if not any(line.startswith("ready") for line in up.stdout or ()):
                    sys.exit("The room did not start.")
                yield psutil.Process(up.pid)
            finally:
                up.terminate()


def _family(up: psutil.Process) -> list[psutil.Process]:
    return [up, *up.children(recursive=True)]


def _count(up: psutil.Process) -> Counters:
    counters = Counters()
    for process in _family(up):
        times = process.cpu_times()
        # The process's own clock, because `times` counts in whole hundredths of a second.
        counters.cpu_s += time.clock_gettime(~process.pid << 3 | 2)
        counters.cpu_s += times.children_user + times.children_system
        counters.written_bytes += process.io_counters().write_bytes
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            with suppress(OSError):  # it has ended
                counters.wakeups += int((thread / "schedstat").read_text().split()[2])
    return counters


def measure(up: psutil.Process, settle_s: int, seconds: int) -> Result:
    started = _count(up)
    time.sleep(settle_s)
    before = _count(up)
    time.sleep(seconds)
    after = _count(up)
    written_bytes = after.written_bytes - before.written_bytes
    return Result(
        start_cpu_s=round(started.cpu_s, 2),
        core_percent=round(100 * (after.cpu_s - before.cpu_s) / seconds, 2),
        wakeups_per_s=round((after.wakeups - before.wakeups) / seconds),
        pss_mib=round(sum(each.memory_full_info().pss for each in _family(up)) / 2**20),
        written_gb_per_day=round(written_bytes / seconds * SECONDS_A_DAY / 1e9, 2),
    )


def _in_words(result: Result) -> str:
    return (
        f"The room took {result.start_cpu_s:.1f} s of CPU to start.\n"
        f"Empty, it uses {result.core_percent:.1f}% of a core in {result.wakeups_per_s:,.0f} "
        f"wake-ups a second, holds {result.pss_mib:,.0f} MiB (PSS), and writes "
        f"{result.written_gb_per_day:.2f} GB a day."
    )


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--settle-s", type=within(0), default=30, help="before it measures")
    parser.add_argument("--seconds", type=within(), default=120, help="for which it measures")
    arguments = parser.parse_args()
    with empty_room() as up:
        result = measure(up, arguments.settle_s, arguments.seconds)
    print(json.dumps(asdict(result)) if arguments.json else _in_words(result))


if __name__ == "__main__":
    main()
