"""Wall time against the number of jobs."""

from collections.abc import Sequence

from benches import tables, tools
from benches.measure import Result
from benches.session import Session

HEADER = ["Jobs", "Tokens", "Oracle runs", "Seconds", "Speed-up", "Same bytes as the first"]


def run(session: Session) -> None:
    doublings = {2**power for power in range(session.jobs.bit_length())}
    for case in session.cases:
        for jobs in sorted({*doublings, session.jobs}):
            session.measure(case, str(jobs), tools.reducer(jobs))


def table(results: Sequence[Result]) -> str:
    grid = tables.Grid(results)
    rows = []
    for jobs in grid.variants:
        first, column = grid.column(grid.variants[0]), grid.column(jobs)
        same = sum(a.sha256 == b.sha256 for a, b in zip(first, column, strict=True))
        rows.append(
            [
                jobs,
                *tables.summary(column),
                tables.ratio(tables.total_seconds(first), tables.total_seconds(column)),
                f"{same} of {len(column)}",
            ]
        )
    return tables.markdown(HEADER, rows) + grid.legend()
