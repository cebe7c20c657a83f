"""The reducer with default flags on every case."""

from collections.abc import Sequence

from benches import tables, tools
from benches.measure import Result
from benches.session import Session

HEADER = ["Case", "Before", "After", "Smallest", "Reduction", "Runs", "Seconds", "CPU", "Result"]
VERDICTS = {"ok": "valid", "capped": "valid, capped", "failed": "FAILED", "invalid": "INVALID"}


def run(session: Session) -> None:
    for case in session.cases:
        session.measure(case, tools.OURS, tools.reducer(session.jobs))


def table(results: Sequence[Result]) -> str:
    rows = [
        [result.case, *figures([result]), VERDICTS[result.status]]
        if result.reproducible
        else [result.case, f"{result.tokens_before:,}", *[tables.MISSING] * 6, result.status]
        for result in results
    ]
    counted = [result for result in results if result.reproducible]
    valid = sum(not result.faulty for result in counted)
    rows.append(["Total", *figures(counted), f"{valid} of {len(counted)} valid"])
    return (
        tables.markdown(HEADER, rows)
        + "\n\nSizes are in tokens, or in bytes for a case that needs a server. Smallest is the"
        " case's smallest.sql. CPU is the reducer's own time as a share of the oracle's."
    )


def figures(results: Sequence[Result]) -> list[str]:
    before = sum(result.tokens_before for result in results)
    smallest = [result.smallest for result in results if result.smallest is not None]
    own_cpu, oracle_cpu = (
        sum(result.stats.get(key, 0) for result in results)
        for key in ("reducer_cpu_seconds", "oracle_cpu_seconds")
    )
    return [
        f"{before:,}",
        tables.tokens(results),
        f"{sum(smallest):,}" if len(smallest) == len(results) else tables.MISSING,
        tables.percent(before - sum(result.tokens for result in results), before),
        tables.runs(results),
        tables.seconds(results),
        tables.percent(own_cpu, oracle_cpu),
    ]
