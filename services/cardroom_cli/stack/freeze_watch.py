"""Tells a frozen process from a busy one."""

import time

import psutil

from cardroom_cli.stack.process import Process

FROZEN_S = 3.0

# gRPC's own threads use a little CPU even when the service behind them is stuck.
_WORK_CPU_S = 0.1
# A longer gap between two looks means that we were not running ourselves.
_LONGEST_GAP_S = 1.5
_WAITING_FOR_THE_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class FreezeWatch:
    """Watches one run of a process. Frozen means that it neither answers nor works."""

    def __init__(self, process: Process, *, has_served: bool) -> None:
        self._process = process
        self._has_served = has_served
        self._looked_at_s = time.monotonic()
        self._silent_s = 0.0
        self._cpu_at_last_sign_s = 0.0

    def is_frozen(self) -> bool:
        """Call it a few times a second."""
        try:
            usage = psutil.Process(self._process.pid)
            cpu_s, status = sum(usage.cpu_times()[:2]), usage.status()
        except psutil.NoSuchProcess:
            return False
        alive = self._shows_life(cpu_s, status)
        now_s = time.monotonic()
        gap_s, self._looked_at_s = now_s - self._looked_at_s, now_s
        if alive:
            self._silent_s, self._cpu_at_last_sign_s = 0.0, cpu_s
        else:
            self._silent_s += min(gap_s, _LONGEST_GAP_S)
        return self._silent_s >= FROZEN_S

    def _shows_life(self, cpu_s: float, status: str) -> bool:
        if status in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
            return False
        if not self._has_served:
            # While it starts it may wait quietly, as for another replica's migration.
            self._has_served = self._process.answers()
            return True
        return (
            status in _WAITING_FOR_THE_MACHINE
            or cpu_s - self._cpu_at_last_sign_s >= _WORK_CPU_S
            or self._process.answers()
        )
