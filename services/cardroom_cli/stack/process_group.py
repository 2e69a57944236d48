"""A process group that can't outlive the process that made it."""

import subprocess

# The read ends when the pipe's other end closes, which the kernel does however its holder dies.
_REAPER = "trap '' HUP INT TERM; read _; kill -s KILL 0"


class ProcessGroup:
    """Its members don't get the terminal's Ctrl-C, so their parent can stop them in order."""

    def __init__(self) -> None:
        self._reaper = subprocess.Popen(
            ["/bin/sh", "-c", _REAPER, "cardroom-reaper"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self.id = self._reaper.pid

    def close(self) -> None:
        """Kill whatever is still in the group."""
        self._reaper.communicate()
