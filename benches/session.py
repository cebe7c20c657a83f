"""A benchmark run in progress: measures, reports and saves one result at a time."""

import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from benches.cases import Case
from benches.measure import Result, measure
from benches.record import Record
from benches.tools import Tool


@dataclass
class Session:
    record: Record
    folder: Path
    cases: list[Case]
    variants: list[str]
    """What the user chose to compare; empty for the suite's default."""

    @property
    def jobs(self) -> int:
        return self.record.jobs

    def measure(self, case: Case, variant: str, tool: Tool) -> Result:
        keep = self.files(case.name, variant)
        return self.add(measure(case, variant, tool, self.record.cap, keep))

    def files(self, case: str, variant: str) -> Path:
        return self.folder / re.sub(r"\W+", "-", variant).lower() / case

    def has(self, case: Case, variant: str) -> bool:
        return any((r.case, r.variant) == (case.name, variant) for r in self.record.results)

    def add(self, result: Result) -> Result:
        key = (result.case, result.variant)
        self.record.results = [r for r in self.record.results if (r.case, r.variant) != key]
        self.record.results.append(result)
        self.record.save(self.folder)
        figures = f", {result.tokens:,} tokens, {result.runs:,} runs, {result.seconds:.2f} s"
        outcome = result.status + (figures if result.reproducible else "")
        print(f"{result.case}, {result.variant}: {outcome}", file=sys.stderr)
        return result


def set_aside(folder: Path) -> None:
    """Keeps the last run beside the new one, since it may have taken an hour."""
    if folder.exists():
        previous = folder.with_name(f"{folder.name}.previous")
        shutil.rmtree(previous, ignore_errors=True)
        folder.rename(previous)
