"""Shrink Ray, C-Vise and Picire beside the reducer, on the same oracles and cores."""

from collections.abc import Sequence

from benches import tables, tools
from benches.measure import Result
from benches.session import Session


def run(session: Session) -> None:
    for case in session.cases:
        # Ours is measured again in a resumed run: it is quick, and it is what changes.
        session.measure(case, tools.OURS, tools.reducer(session.jobs))
        for name, tool in tools.peers(session.jobs).items():
            if not session.has(case, name):
                session.measure(case, name, tool)


def grid_of(results: Sequence[Result]) -> tables.Grid:
    return tables.Grid(sorted(results, key=lambda result: result.variant != tools.OURS))


def table(results: Sequence[Result]) -> str:
    grid = grid_of(results)
    ours = grid.column(tools.OURS)

    def cell(result: Result) -> str:
        return f"{tables.marked_tokens(result)} ({result.seconds:.1f} s)"

    def time_against_ours(column: Sequence[Result]) -> str:
        return tables.ratio(tables.total_seconds(column), tables.total_seconds(ours))

    def wins(column: Sequence[Result]) -> str:
        return str(sum(r.tokens == min(o.tokens for o in grid.row(r.case)) for r in column))

    rows = [
        [case, f"{grid.row(case)[0].tokens_before:,}", *grid.show(case, cell)]
        for case in grid.cases
    ]
    rows += [
        ["Tokens", f"{sum(r.tokens_before for r in ours):,}", *grid.totals(tables.tokens)],
        ["Oracle runs", "", *grid.totals(tables.runs)],
        ["Seconds", "", *grid.totals(tables.seconds)],
        ["Time against ours", "", *grid.totals(time_against_ours)],
        ["Smallest or tied", "", *grid.totals(wins)],
    ]
    return tables.markdown(["Case", "Original", *grid.variants], rows) + grid.legend()
