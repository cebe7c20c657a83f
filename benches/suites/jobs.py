"""Wall time against the number of jobs: as the cases are, and with an oracle that sleeps."""

import dataclasses
from collections.abc import Sequence

from benches import tables, tools
from benches.cases import prefaced
from benches.measure import Result
from benches.session import Session

HEADER = ["Jobs", "Tokens", "Oracle runs", "Seconds", "Speed-up", "Same bytes as the first"]
SLEEP_SECONDS = 0.2
SLEEPING = ", sleeping"
SLEEPING_JOBS = ["4", "8", "16"]


def run(session: Session) -> None:
    doublings = {2**power for power in range(session.jobs.bit_length())}
    for case in session.cases:
        for jobs in sorted({*doublings, session.jobs}):
            session.measure(case, str(jobs), tools.reducer(jobs))
        slow = dataclasses.replace(case, oracle=prefaced(case.oracle, f"sleep {SLEEP_SECONDS}"))
        for count in session.variants or SLEEPING_JOBS:
            session.measure(slow, count + SLEEPING, tools.reducer(int(count)))


def table(results: Sequence[Result]) -> str:
    grid = tables.Grid(results)
    rows, sleeping = [], []
    for jobs in grid.variants:
        first, column = grid.column(grid.variants[0]), grid.column(jobs)
        same = sum(a.sha256 == b.sha256 for a, b in zip(first, column, strict=True))
        seconds, alike = tables.total_seconds(column), f"{same} of {len(column)}"
        if jobs.endswith(SLEEPING):
            rounds = f"{seconds / SLEEP_SECONDS:,.0f}"
            sleeping.append([jobs.removesuffix(SLEEPING), *tables.summary(column), rounds, alike])
        else:
            speed_up = tables.ratio(tables.total_seconds(first), seconds)
            rows.append([jobs, *tables.summary(column), speed_up, alike])
    return (
        tables.markdown(HEADER, rows)
        + f"\n\nWith {SLEEP_SECONDS} s of sleep in each run. A round is that much wall time.\n\n"
        + tables.markdown([*HEADER[:4], "Rounds", HEADER[5]], sleeping)
        + grid.legend()
    )
