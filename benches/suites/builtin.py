"""Each built-in oracle against a script that checks the same thing.

A case lends only its SQL. It is paired with the first of the oracles below that accepts it.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from benches import tables, tools
from benches.cases import CHECK_CAP_SECONDS, Case
from benches.measure import Result
from benches.session import Session

OLD, NEW = "sqlite3-3.26.0", "sqlite3-3.39.4"
PRELUDE = "#!/bin/bash\ncandidate=${TEST_CASE_LOCATION:-query.sql}\n"
CRASH = '{engine} <"$candidate" &>/dev/null\n(($? > 128))\n'
ERROR = '{engine} <"$candidate" 2>&1 >/dev/null | grep -v "^  " | grep -qF -- {text}\n'
DIFF = f"""old=$({OLD} <"$candidate") || exit 1
new=$({NEW} <"$candidate") || exit 1
[[ $(sort <<<"$old") != "$(sort <<<"$new")" ]]
"""
HEADER = ["Oracle", "Cases", "Tokens", "Runs", "Seconds", "ms a run", "Speed-up"]


def run(session: Session) -> None:
    for case in session.cases:
        for flags, script in oracles(case):
            paired = replace(case, oracle=(PRELUDE + script).encode(), smallest=None)
            if paired.accepts(case.script):
                kind = flags[0].removeprefix("--")
                session.measure(paired, f"{kind} script", tools.reducer(session.jobs))
                session.measure(
                    paired, f"{kind} built in", tools.reducer(session.jobs, oracle=flags)
                )
                break


def oracles(case: Case) -> Iterator[tuple[list[str], str]]:
    for engine in (OLD, NEW):
        yield ["--crash", engine], CRASH.format(engine=engine)
    yield ["--diff", OLD, NEW], DIFF
    for engine in (NEW, OLD):
        if text := last_error(case, engine):
            script = ERROR.format(engine=engine, text=shlex.quote(text))
            yield ["--error", text, "--engine", engine], script


def last_error(case: Case, engine: str) -> str | None:
    """The leading words of the engine's last message, such as `NOT NULL constraint failed`."""
    with case.workspace(case.script) as workspace:
        workspace.run(["sh", "-c", f"{engine} <query.sql >/dev/null"], CHECK_CAP_SECONDS)
        output = workspace.log.read_text(errors="replace")
    messages = re.findall(r"near line \d+: ((?:[A-Za-z]+ )+[A-Za-z]+)", output)
    return messages[-1] if messages else None


def table(results: Sequence[Result]) -> str:
    rows = []
    for kind in ("crash", "error", "diff"):
        grid = tables.Grid([result for result in results if result.variant.startswith(kind)])
        for variant in grid.variants:
            column = grid.column(variant)
            seconds = tables.total_seconds(column)
            per_run = 1000 * seconds / max(1, sum(result.runs for result in column))
            speed_up = tables.ratio(tables.total_seconds(grid.column(f"{kind} script")), seconds)
            rows.append(
                [variant, str(len(column)), *tables.summary(column), f"{per_run:.2f}", speed_up]
            )
    return tables.markdown(HEADER, rows) + tables.Grid(results).legend()
