"""Carries out faults on a private room's processes, and mends each one afterwards."""

import asyncio
import operator
import signal
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

import psutil

from cardroom_console.tasks import poll
from cardroom_loadtest.chaos.schedule import SQLITE, Fault, Kind
from cardroom_loadtest.chaos.standby import PrimaryAndStandby
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.processes.process import START_TIMEOUT_S, STOP_TIMEOUT_S, Process
from cardroom_supervisor.room.room import Room
from cardroom_supervisor.servers.postgresql import POSTGRESQL

MOST_AT_ONCE = 5

_POLL_S = 0.1
_WAIT_FOR_PLAY_S = 15
_LOCK_WAIT_S = 60


class Connections(Protocol):
    """What carries a room's traffic: proxies on loopback, or a router between namespaces."""

    def impaired(self, fault: Fault) -> AbstractContextManager[None]: ...


class FaultInjector:
    """The room must not be supervised: nothing else may restart its processes."""

    def __init__(
        self,
        room: Room,
        network: Connections,
        say: Callable[[str], None] = lambda _: None,
        databases: PrimaryAndStandby | None = None,
    ) -> None:
        self.done: list[Fault] = []
        self.crashes: list[str] = []
        """A sentence for each process that ended unasked, or didn't stop cleanly when asked."""
        self._room = room
        self._network = network
        self._say = say
        self._databases = databases
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def targets(self) -> dict[str, list[str]]:
        """What can be struck, by service."""
        targets = defaultdict(list)
        for process in self._room.processes.values():
            targets[process.service].append(process.name)
        for path in self._room.settings.data_dir.glob("*.sqlite3"):
            targets[SQLITE].append(path.name)
        return dict(targets)

    async def follow(self, schedule: Iterable[Fault], count_moves: Callable[[], int]) -> None:
        """Returns when every fault has struck, and has been mended.

        Faults in a room where nobody can play would prove nothing, so they come late rather than
        pile up: only a few last at once, and each few wait for a move.
        """
        started_s, moves = time.monotonic(), 0
        places = asyncio.Semaphore(MOST_AT_ONCE)
        async with asyncio.TaskGroup() as faults:
            for number, fault in enumerate(schedule):
                await asyncio.sleep(started_s + fault.at_s - time.monotonic())
                if number % MOST_AT_ONCE == 0:
                    moves = await poll(count_moves, _WAIT_FOR_PLAY_S, partial(operator.lt, moves))
                await places.acquire()
                faults.create_task(self.strike(fault)).add_done_callback(lambda _: places.release())

    async def strike(self, fault: Fault) -> None:
        """Returns when the target serves again. Faults with one target take turns."""
        if fault.kind is Kind.FAILOVER:
            await self._fail_over(fault)
            return
        async with self._turns[fault.target]:
            if (process := self._room.processes.get(fault.target)) is not None:
                await self._revive_if_crashed(process)
            self._note_fault(fault)
            if process is None:
                await self._lock(fault)
            elif fault.kind is Kind.FREEZE:
                await _freeze(process, fault.lasts_s)
            elif fault.kind in (Kind.KILL, Kind.RESTART):
                await (_kill(process) if fault.kind is Kind.KILL else self._stop(process))
                await asyncio.sleep(fault.lasts_s)
                await self._start(process)
            else:
                with self._network.impaired(fault):
                    await asyncio.sleep(fault.lasts_s)

    async def revive_crashed(self) -> None:
        """Runs until it is cancelled."""

        async def keep(process: Process) -> None:
            while True:
                await asyncio.sleep(_POLL_S * 5)
                async with self._turns[process.name]:
                    await self._revive_if_crashed(process)

        async with asyncio.TaskGroup() as keepers:
            for process in self._room.processes.values():
                keepers.create_task(keep(process))

    def note_last_crashes(self) -> None:
        """Those that came too late for `revive_crashed` to see."""
        for process in self._room.processes.values():
            if process.exit_status is not None:
                self._note_death(process)

    async def _revive_if_crashed(self, process: Process) -> None:
        if process.exit_status is not None:
            self._note_death(process)
            await self._start(process)

    async def _start(self, process: Process) -> None:
        """Start it until it serves. It may give up at first, if another fault has its database."""
        deadline_s = time.monotonic() + START_TIMEOUT_S
        while time.monotonic() < deadline_s:
            if process.exit_status is not None:
                process.start()
            await asyncio.sleep(_POLL_S)
            if await asyncio.to_thread(process.answers):
                return
            if (process.exit_status or 0) < 0:  # a signal, which leaves nothing in its log
                self._note_death(process)
        cause = process.last_plain_line() or f"it was not serving after {START_TIMEOUT_S:.0f} s."
        raise StartupError(f"{process.name} could not start again: {cause}")

    async def _stop(self, process: Process) -> None:
        # On SIGTERM, PostgreSQL would wait for its clients to leave.
        process.send_signal(signal.SIGINT if process.service == POSTGRESQL else signal.SIGTERM)
        if not await poll(lambda: process.exit_status is not None, STOP_TIMEOUT_S):
            await _kill(process)
        if process.exit_status and process.service in self._room.settings.service_names():
            self._note_crash(f"{process.name} did not stop cleanly: it {process.how_it_ended()}.")

    async def _fail_over(self, fault: Fault) -> None:
        """Until it is killed, the old primary takes commits that its standby will never have."""
        databases = self._databases
        assert databases is not None
        first, second = sorted(server.name for server in databases.servers)
        async with self._turns[first], self._turns[second]:
            for server in databases.servers:
                await self._revive_if_crashed(server)
            await asyncio.to_thread(databases.wait_until_in_sync)
            old, new = databases.servers
            peers = tuple(sorted({*fault.peers, new.name} - {old.name}))
            self._note_fault(fault := replace(fault, target=old.name, peers=peers))
            with self._network.impaired(fault):
                await asyncio.sleep(fault.lasts_s)
                await _kill(old)
            await asyncio.to_thread(databases.promote_standby)
            await self._start(old)

    async def _lock(self, fault: Fault) -> None:
        path = self._room.settings.data_dir / fault.target
        file = sqlite3.connect(path, _LOCK_WAIT_S, check_same_thread=False)
        # One thread does both, since closing a connection while it is in use crashes Python.
        with ThreadPoolExecutor(1) as thread:
            try:
                await asyncio.wrap_future(thread.submit(file.execute, "BEGIN IMMEDIATE"))
                await asyncio.sleep(fault.lasts_s)
            finally:
                thread.submit(file.close)

    def _note_fault(self, fault: Fault) -> None:
        self.done.append(fault)
        self._say(f"fault {len(self.done)}: {fault}")

    def _note_death(self, process: Process) -> None:
        self._note_crash(f"{process.name} crashed: it {process.how_it_ended()}.")

    def _note_crash(self, sentence: str) -> None:
        self.crashes.append(sentence)
        self._say(sentence)


async def _freeze(process: Process, lasts_s: float) -> None:
    family = _suspend(process)
    try:
        await asyncio.sleep(lasts_s)
    finally:
        _signal_all(family, signal.SIGCONT)


async def _kill(process: Process) -> None:
    _signal_all(_suspend(process), signal.SIGKILL)
    await asyncio.to_thread(process.kill)


def _suspend(process: Process) -> list[psutil.Process]:
    """Stop it with all its descendants: PostgreSQL has one for each connection."""
    process.send_signal(signal.SIGSTOP)  # first, so that it makes no more
    family = process.family()
    _signal_all(family, signal.SIGSTOP)
    return family


def _signal_all(family: Iterable[psutil.Process], signum: signal.Signals) -> None:
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.send_signal(signum)
