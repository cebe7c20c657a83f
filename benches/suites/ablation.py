"""What each family of passes is worth: the totals with it switched off."""

import re
import subprocess
from collections.abc import Sequence

from benches import tables, tools
from benches.measure import Result
from benches.session import Session

BASELINE = "nothing"
HEADER = ["Switched off", "Tokens", "Oracle runs", "Seconds", "Extra tokens", "Cases worse"]


def run(session: Session) -> None:
    for variant in [BASELINE, *(session.variants or families())]:
        flags = [] if variant == BASELINE else ["--skip", variant]
        for case in session.cases:
            session.measure(case, variant, tools.reducer(session.jobs, *flags))


def families() -> list[str]:
    """Of the names that `--skip` takes, a family's is one word and a pass's has hyphens."""
    refusal = subprocess.run([tools.REDUCER, "--skip", "?"], capture_output=True, text=True)
    listed = re.search(r"\[possible\s+values:(.*?)]", refusal.stderr, re.DOTALL)
    if not listed:
        raise SystemExit("the reducer does not list the values of --skip")
    return [name for name in listed[1].replace(",", " ").split() if "-" not in name]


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
