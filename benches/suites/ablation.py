"""What a family or a pass is worth: the totals with it switched off."""

import dataclasses
import re
import subprocess
from collections.abc import Sequence

from benches import tables, tools
from benches.measure import Result
from benches.session import Session

BASELINE = "nothing"
EACH_PASS = "each"
TOKEN_FAMILIES = ["statements", "groups", "tokens", "literals"]
ONLY_TOKENS = "all but the four token families"
HEADER = ["Switched off", "Tokens", "Oracle runs", "Seconds", "Extra tokens", "Cases worse"]


def run(session: Session) -> None:
    names = skippable()
    families, passes = ([name for name in names if ("-" in name) == h] for h in (False, True))
    baseline = [session.measure(c, BASELINE, tools.reducer(session.jobs)) for c in session.cases]
    estimates = session.variants == [EACH_PASS]
    for variant in passes if estimates else session.variants or [*families, ONLY_TOKENS]:
        others = (family for family in families if family not in TOKEN_FAMILIES)
        skipped = ",".join(others) if variant == ONLY_TOKENS else variant
        for case, full in zip(session.cases, baseline, strict=True):
            if estimates and (estimate := without_idle_pass(full, variant)):
                session.add(estimate)
            else:
                session.measure(case, variant, tools.reducer(session.jobs, "--skip", skipped))


def without_idle_pass(full: Result, name: str) -> Result | None:
    """If none of the pass's candidates was accepted, the same result less their cost."""
    own = [figures for figures in full.stats.get("passes", []) if figures["name"] == name]
    if any(figures["accepted"] for figures in own):
        return None
    runs = full.runs - sum(figures["runs"] for figures in own)
    return dataclasses.replace(
        full, variant=name, runs=runs, seconds=full.seconds * runs / max(full.runs, 1)
    )


def skippable() -> list[str]:
    """The names that `--skip` takes. A family's is one word, and a pass's has hyphens."""
    refusal = subprocess.run([tools.REDUCER, "--skip", "?"], capture_output=True, text=True)
    listed = re.search(r"\[possible\s+values:(.*?)]", refusal.stderr, re.DOTALL)
    if not listed:
        raise SystemExit("the reducer does not list the values of --skip")
    return listed[1].replace(",", " ").split()


def table(results: Sequence[Result]) -> str:
    grid = tables.Grid(results)
    rows = []
    for variant in grid.variants:
        extra = extra_tokens(grid, variant)
        worse = sum(tokens > 0 for tokens in extra)
        cost = [] if variant == BASELINE else [f"{sum(extra):+,}", str(worse)]
        rows.append([variant, *tables.summary(grid.column(variant)), *cost])
    return tables.markdown(HEADER, rows) + grid.legend()


def extra_tokens(grid: tables.Grid, variant: str) -> list[int]:
    pairs = zip(grid.column(variant), grid.column(BASELINE), strict=True)
    return [without.tokens - baseline.tokens for without, baseline in pairs]
