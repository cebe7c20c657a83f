"""Runs one command under a cap, and leaves none of its processes behind."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

# How long a capped reducer gets to write out its best result.
GRACE_SECONDS = 3
PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Ending:
    status: int
    seconds: float
    capped: bool


def run(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    cap: float,
    log: Path = Path(os.devnull),
) -> Ending:
    """Runs `command` in `folder`. After `cap` seconds it is interrupted, then killed."""
    adopt_orphans()
    with log.open("wb") as output:
        started = time.perf_counter()
        try:
            child = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, **environment},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            # `wait(timeout)` polls, which would add up to 50 ms to the time measured.
            waiter = threading.Thread(target=child.wait, daemon=True)
            waiter.start()
            waiter.join(cap)
            seconds = time.perf_counter() - started
            capped = waiter.is_alive()
            if capped:
                child.send_signal(signal.SIGINT)
                waiter.join(GRACE_SECONDS)
                child.kill()
            return Ending(child.wait(), seconds, capped)
        finally:
            kill_descendants()


def adopt_orphans() -> None:
    """Reducers start oracles in sessions of their own; this keeps those our descendants."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def kill_descendants() -> None:
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(descendants, timeout=1)
