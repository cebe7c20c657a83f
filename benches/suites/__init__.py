"""The benchmarks. Each module measures with `run` and presents its results with `table`."""

from collections.abc import Sequence
from typing import Protocol

from benches.measure import Result
from benches.session import Session
from benches.suites import ablation, builtin, cases, database, jobs, peers, scale, shuffle


class Suite(Protocol):
    def run(self, session: Session) -> None: ...

    def table(self, results: Sequence[Result]) -> str: ...


SUITES: dict[str, Suite] = {
    "cases": cases,
    "peers": peers,
    "jobs": jobs,
    "ablation": ablation,
    "builtin": builtin,
    "shuffle": shuffle,
    "scale": scale,
    "database": database,
}
