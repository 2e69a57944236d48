"""Tells a frozen process from one that is busy, or on a busy machine."""

import time
from dataclasses import dataclass

import psutil

from cardroom_supervisor.processes.process import Process

FROZEN_S = 3.0

# Asking costs both sides far more than looking does.
_ASK_AFTER_S = 1.0
# gRPC's own threads use a little CPU even when the service behind them is stuck.
_WORK_CPU_S = 0.1
# A longer gap between two looks means that we were not running ourselves.
_LONGEST_GAP_S = 1.5

_STOPPED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
_WAITING_FOR_THE_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


@dataclass(frozen=True, slots=True)
class _Sample:
    status: str = ""
    cpu_s: float = 0.0
    turns: int = 0  # how often its main thread, which runs the event loop, has had the CPU


class FreezeWatch:
    """Watches one run of a process. Frozen means that it neither answers nor works."""

    def __init__(self, process: Process, *, has_served: bool) -> None:
        self._process = process
        self._answers_at_all = process.lives or process.answers
        self._has_served = has_served
        self._sampled_at_s = time.monotonic()
        self._silent_s = 0.0
        self._last_alive = _Sample()
        self._usage: psutil.Process | None = None

    @property
    def is_silent(self) -> bool:
        return self._silent_s > 0

    def is_frozen(self) -> bool:
        """Call it every second, and more often while the process `is_silent`."""
        try:
            sample = self._sample()
        except psutil.NoSuchProcess:
            return False
        alive = self._shows_life(sample)
        now_s = time.monotonic()
        gap_s, self._sampled_at_s = now_s - self._sampled_at_s, now_s
        if alive:
            self._silent_s, self._last_alive = 0.0, sample
        else:
            self._silent_s += min(gap_s, _LONGEST_GAP_S)
        return self._silent_s >= FROZEN_S

    def _sample(self) -> _Sample:
        usage = self._usage = self._usage or psutil.Process(self._process.pid)
        with usage.oneshot():
            return _Sample(
                usage.status(), sum(usage.cpu_times()[:2]), sum(usage.num_ctx_switches())
            )

    def _shows_life(self, sample: _Sample) -> bool:
        if sample.status in _STOPPED:
            return False
        if not self._has_served:
            # While it starts it may wait quietly, as for another replica's migration.
            self._has_served = self._process.answers()
            return True
        return (
            sample.status in _WAITING_FOR_THE_MACHINE
            or sample.turns != self._last_alive.turns
            or sample.cpu_s - self._last_alive.cpu_s >= _WORK_CPU_S
            or (self._silent_s >= _ASK_AFTER_S and self._answers_at_all())
        )
