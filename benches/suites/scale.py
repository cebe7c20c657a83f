"""Time and memory on large inputs, each also at a tenth of its size, with a trivial oracle."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from benches import tables, tools
from benches.cases import Case
from benches.measure import Result, status_of
from benches.session import Session

METER = [sys.executable, "-I", "-S", str(Path(__file__).parent.with_name("peak_memory.py"))]
TABLE = "CREATE TABLE orders(id INTEGER PRIMARY KEY, customer TEXT, total REAL, note TEXT);\n"
REPEATS = 3
HEADER = ["Input", "MB", "Bytes left", "Runs", "Seconds", "Own CPU", "Peak MB", "Against a tenth"]


def rows(count: int) -> list[str]:
    random = Random(0)
    return [
        f"({row},'customer {random.randrange(10**6)}',{random.randrange(10**5) / 100},"
        f"'{'needle' if row == count * 2 // 3 else 'shipped; paid by card'}')"
        for row in range(count)
    ]


def dump(megabytes: int) -> str:
    inserts = "".join(f"INSERT INTO orders VALUES{row};\n" for row in rows(megabytes * 12_500))
    return f"BEGIN TRANSACTION;\n{TABLE}{inserts}COMMIT;\n"


def one_insert(count: int) -> str:
    return TABLE + "INSERT INTO orders VALUES\n" + ",\n".join(rows(count)) + ";\n"


def nested(depth: int) -> str:
    return f"SELECT {'(' * depth}'needle'{')' * depth};\n"


def renames(count: int) -> str:
    steps = "".join(f"ALTER TABLE t{n} RENAME TO t{n + 1};\n" for n in range(count))
    return f"CREATE TABLE t0(needle);\n{steps}SELECT thread FROM t{count};\n"


def views(count: int) -> str:
    steps = "".join(f"CREATE VIEW v{n + 1} AS SELECT a FROM v{n};\n" for n in range(count))
    return f"CREATE TABLE v0(a, needle);\n{steps}SELECT thread FROM v{count};\n"


def ctes(count: int) -> str:
    steps = "".join(f",\nc{n + 1} AS (SELECT a FROM c{n})" for n in range(count))
    return f"WITH c0 AS (SELECT 'needle' AS a){steps}\nSELECT a, 'thread' FROM c{count};\n"


def wide_table(count: int) -> str:
    names = [f"c{n}" for n in range(count)]
    names[count // 3], names[count * 2 // 3] = "needle", "thread"
    return (
        f"CREATE TABLE t({', '.join(f'{name} INTEGER NOT NULL' for name in names)});\n"
        f"INSERT INTO t({', '.join(names)}) VALUES ({', '.join(map(str, range(count)))});\n"
        f"SELECT {', '.join(names)} FROM t;\n"
    )


def long_list(count: int) -> str:
    items = [f"'item {n}'" for n in range(count)]
    items[count // 3], items[count * 2 // 3] = "'needle'", "'thread'"
    return f"CREATE TABLE t(a);\nSELECT a FROM t WHERE a IN ({', '.join(items)});\n"


INPUTS: dict[str, tuple[Callable[[int], str], int, str]] = {
    "dump": (dump, 50, "MB"),
    "insert": (one_insert, 200_000, "rows"),
    "parentheses": (nested, 100_000, "deep"),
    "renames": (renames, 5_000, "long"),
    "views": (views, 5_000, "long"),
    "ctes": (ctes, 5_000, "long"),
    "table": (wide_table, 10_000, "columns"),
    "list": (long_list, 100_000, "items"),
}


def oracle(script: str) -> bytes:
    """Wants each marker that `script` has. With one at either end, a chain cannot be cut off."""
    markers = [word for word in ("needle", "thread") if word in script]
    checks = (f'grep -q {word} "${{TEST_CASE_LOCATION:-query.sql}}"' for word in markers)
    return f"#!/bin/sh\n{' && '.join(checks)}\n".encode()


def run(session: Session) -> None:
    for name, (generate, full_size, unit) in INPUTS.items():
        if name in (session.variants or INPUTS):
            for size in (full_size // 10, full_size):
                script = generate(size)
                case = Case(name, script.encode(), oracle(script))
                repeats = [measure(session, case, f"{size:,} {unit}") for _ in range(REPEATS)]
                repeats.sort(key=lambda result: result.seconds)
                session.add(next((r for r in repeats if r.faulty), repeats[REPEATS // 2]))


def measure(session: Session, case: Case, variant: str) -> Result:
    """Tokens are the reducer's own count here: sqlglot would take minutes."""
    with case.workspace(case.script) as workspace:
        metered = workspace.root / "meter.json"
        command = [*METER, str(metered), *tools.reducer(session.jobs).command]
        ending = workspace.run(command, session.record.cap)
        stats = {"bytes_before": len(case.script), "seconds": ending.seconds}
        for file in (workspace.root / tools.STATS, metered):
            stats |= json.loads(file.read_text()) if file.exists() else {}
        reduced, runs = workspace.query.read_bytes(), workspace.oracle_runs()
        workspace.keep(reduced, session.files(case.name, variant))
    return Result(
        case=case.name,
        variant=variant,
        status=status_of(ending, valid=case.accepts(reduced)),
        tokens_before=int(stats.get("tokens_before", 0)),
        tokens=int(stats.get("tokens_after", 0)),
        runs=runs,
        seconds=stats["seconds"],
        stats=stats | {"bytes_after": len(reduced)},
    )


def table(results: Sequence[Result]) -> str:
    def shown(result: Result, key: str, unit: float, digits: int) -> str:
        return f"{result.stats[key] / unit:,.{digits}f}" if key in result.stats else tables.MISSING

    body = []
    for result in results:
        tenth = next(other for other in results if other.case == result.case)
        body.append(
            [
                f"{result.case}, {result.variant}{tables.MARKS.get(result.status, '')}",
                shown(result, "bytes_before", 1e6, 2),
                shown(result, "bytes_after", 1, 0),
                f"{result.runs:,}",
                f"{result.seconds:.3f}",
                shown(result, "reducer_cpu_seconds", 1, 3),
                shown(result, "peak_bytes", 1e6, 0),
                "" if result is tenth else tables.ratio(result.seconds, tenth.seconds),
            ]
        )
    note = f"\n\nThe median of {REPEATS} runs. Own CPU is the reducer's, in seconds."
    return tables.markdown(HEADER, body) + note + tables.Grid(results).legend()
