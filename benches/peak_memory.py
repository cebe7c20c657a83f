"""Runs a command and writes its seconds and peak memory as JSON: `peak_memory.py FILE COMMAND...`

A child's peak starts at that of its parent, so this runs in a bare interpreter of its own.
"""

import os
import sys
import time

started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds = time.perf_counter() - started
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
with open(sys.argv[1], "w") as figures:
    figures.write(f'{{"seconds": {seconds}, "peak_bytes": {peak}}}')
sys.exit(os.waitstatus_to_exitcode(status))
