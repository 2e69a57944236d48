"""On a test service's PYTHONPATH, this puts its wall clock ahead by the seconds in a file."""

import os
import sys
import time
from pathlib import Path


def stepped_time_ns(real_time_ns=time.time_ns):
    service = sys.argv[-1]  # read at each call, as a forked process gets its arguments late
    if service not in ("accounts", "gateway"):
        return real_time_ns()
    return real_time_ns() + int(Path(os.environ["CLOCK_STEPS"], service).read_text()) * 10**9


time.time_ns = stepped_time_ns
