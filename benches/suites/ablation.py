"""What each pass is worth: the totals with that pass switched off."""

from collections.abc import Sequence

from benches import tables, tools
from benches.measure import Result
from benches.session import Session

BASELINE = "nothing"
HEADER = ["Switched off", "Tokens", "Oracle runs", "Seconds", "Extra tokens", "Cases worse"]


def run(session: Session) -> None:
    baseline = [session.measure(c, BASELINE, tools.reducer(session.jobs)) for c in session.cases]
    names = (figures["name"] for result in baseline for figures in result.stats.get("passes", []))
    for variant in session.variants or dict.fromkeys(names):
        flags = [f"--skip={name}" for name in variant.split("+")]
        for case in session.cases:
            session.measure(case, variant, tools.reducer(session.jobs, *flags))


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
