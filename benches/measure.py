"""One tool on one case, judged from outside."""

import functools
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import sqlglot

from benches.cases import Case
from benches.process import Ending
from benches.tools import STATS, Tool

Status = Literal["ok", "capped", "not reproducible", "failed", "invalid"]


@dataclass(frozen=True)
class Result:
    case: str
    variant: str
    """What a suite varies: the tool, the job count, the skipped pass."""
    status: Status
    tokens_before: int
    tokens: int
    smallest: int | None = None
    runs: int = 0
    seconds: float = 0
    sha256: str = ""
    stats: dict[str, Any] = field(default_factory=dict)
    """What `reducer --stats` wrote."""

    @property
    def reproducible(self) -> bool:
        return self.status != "not reproducible"

    @property
    def faulty(self) -> bool:
        return self.status in ("failed", "invalid")


@functools.cache
def count_tokens(script: bytes) -> int | None:
    """sqlglot's count, or None for text that it cannot tokenize."""
    try:
        return len(sqlglot.Tokenizer().tokenize(script.decode(errors="replace")))
    except sqlglot.TokenError:
        return None


def measure(case: Case, variant: str, tool: Tool, cap: float, keep: Path) -> Result:
    """Reduces a copy of `case`, and keeps the reduced file and the tool's output in `keep`.

    A result that fails its oracle, or cannot be counted, is invalid and scores as the original.
    """
    # sqlglot misreads the servers' dumps.
    size = len if case.uses_servers else count_tokens
    before = size(case.script)
    if before is None:
        raise SystemExit(f"{case.name}: sqlglot cannot count the tokens of the original")
    if not case.accepts(case.script):
        return Result(case.name, variant, "not reproducible", before, before)

    with case.workspace(case.script) as workspace:
        ending = workspace.run(tool.command, cap)
        written = workspace.folder / tool.result
        reduced = written.read_bytes() if written.exists() else case.script
        stats_file = workspace.root / STATS
        stats = json.loads(stats_file.read_text()) if stats_file.exists() else {}
        # A built-in oracle runs no script, so only the reducer can count its runs.
        runs = workspace.oracle_runs() or stats.get("runs", 0)
        workspace.keep(reduced, keep)

    after = size(reduced) if case.accepts(reduced) else None
    return Result(
        case=case.name,
        variant=variant,
        status=status_of(ending, valid=after is not None),
        tokens_before=before,
        tokens=before if after is None else after,
        smallest=size(case.smallest) if case.smallest else None,
        runs=runs,
        seconds=ending.seconds,
        sha256=hashlib.sha256(reduced).hexdigest(),
        stats=stats,
    )


def status_of(ending: Ending, valid: bool) -> Status:
    if not valid:
        return "invalid"
    if ending.capped:
        return "capped"
    return "failed" if ending.status else "ok"
