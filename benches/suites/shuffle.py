"""Whether results hold steady when the input is changed harmlessly."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from benches import tables, tools
from benches.cases import Case
from benches.measure import Result
from benches.session import Session
from benches.shuffles import SHUFFLES, Shuffle

ATTEMPTS = 12


def run(session: Session) -> None:
    tool = tools.reducer(session.jobs)
    for case in session.cases:
        if not session.measure(case, "original", tool).reproducible:
            continue
        for seed in session.variants or ["1"]:
            for name, shuffle in SHUFFLES.items():
                variant = f"{name} {seed}"
                if changed := shuffled(case, shuffle, Random(f"{case.name} {variant}")):
                    session.measure(changed, variant, tool)
                    (session.files(case.name, variant) / "input.sql").write_bytes(changed.script)


def shuffled(case: Case, shuffle: Shuffle, random: Random) -> Case | None:
    """An oracle may look for a name, so a shuffle that loses the bug is drawn again, milder."""
    script = case.script.decode(errors="surrogateescape")
    for attempt in range(ATTEMPTS):
        changed = shuffle(script, random, 0.8**attempt).encode(errors="surrogateescape")
        if changed != case.script and case.accepts(changed):
            return replace(case, script=changed)
    return None


def table(results: Sequence[Result]) -> str:
    grid = tables.Grid(results)
    rows = [[case, *grid.show(case, tables.marked_tokens)] for case in grid.cases]
    rows.append([f"Tokens, {len(grid.complete)} full rows", *grid.totals(tables.tokens)])
    rows.append(["Oracle runs", *grid.totals(tables.runs)])
    return tables.markdown(["Case", *grid.variants], rows) + grid.legend()
