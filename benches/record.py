"""The saved results of one benchmark run: results.json in a folder under target/bench."""

import json
import platform
import re
import subprocess
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path

from benches.measure import Result
from benches.tools import TARGET

ROOT = TARGET / "bench"
FILE = "results.json"


def describe_commit() -> str:
    describe = "git describe --always --dirty"
    return subprocess.run(describe, shell=True, capture_output=True, text=True).stdout.strip()


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    return f"{model[1] if model else platform.machine()}, {platform.system()}"


@dataclass
class Record:
    suite: str
    jobs: int
    cap: float
    commit: str = field(default_factory=describe_commit)
    machine: str = field(default_factory=describe_machine)
    date: str = field(default_factory=lambda: date.today().isoformat())
    results: list[Result] = field(default_factory=list)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f"{FILE}.partial"
        partial.write_text(json.dumps(asdict(self), indent=1))
        partial.replace(folder / FILE)

    @staticmethod
    def load(folder: Path) -> "Record | None":
        if not (folder / FILE).exists():
            return None
        fields = json.loads((folder / FILE).read_text())
        fields["results"] = [Result(**result) for result in fields["results"]]
        return Record(**fields)
