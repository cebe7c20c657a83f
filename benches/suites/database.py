"""`--database` on a 500 MB database, for a query on one small table and for one on a large one."""

import contextlib
import json
import sqlite3
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benches import tables, tools
from benches.cases import Case
from benches.measure import Result, count_tokens, status_of
from benches.session import Session

MESSAGE = "integer overflow"
TEST = f"#!/bin/sh\nsqlite3 <query.sql 2>&1 | grep -q '{MESSAGE}'\n".encode()
ORACLES = {
    "--error": ("--error", MESSAGE, "--engine", "sqlite3"),
    "--test": ("--test", "test.sh"),
}
HEADER = ["Query needs", "Oracle", "Tokens left", "Runs", "Seconds", "Own CPU", "Oracle CPU"]

# One balance has no absolute value, and two far-apart totals of one customer have no sum.
SCHEMA = """
CREATE TABLE accounts(id INTEGER PRIMARY KEY, owner TEXT NOT NULL UNIQUE, balance INTEGER);
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer TEXT, total INTEGER, placed TEXT, note TEXT);
CREATE TABLE documents(id INTEGER PRIMARY KEY, body TEXT);
CREATE TEMP VIEW n AS
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n;
INSERT INTO accounts SELECT i, 'owner ' || i, i * 7919 % 10007 FROM n LIMIT 500;
UPDATE accounts SET balance = -9223372036854775808 WHERE id = 333;
INSERT INTO orders SELECT i, 'customer ' || (i * 7919 % 50021), i * 31 % 100003,
    date('2020-01-01', (i % 1500) || ' days'), 'shipped; paid by card' FROM n LIMIT 1000000;
UPDATE orders SET customer = 'customer 7', total = 5000000000000000000 WHERE id IN (271828, 814159);
CREATE INDEX by_customer ON orders(customer);
INSERT INTO documents SELECT i, printf('%.3900c', char(97 + i % 26)) FROM n LIMIT 102000;
ANALYZE;
"""
QUERIES = {
    "one small table": "SELECT owner, abs(balance) FROM accounts WHERE id > 10 ORDER BY 2;\n",
    "a million rows": "SELECT customer, sum(total), max(placed), count(note) FROM orders\n"
    "GROUP BY customer ORDER BY 2 DESC LIMIT 10;\n",
}


def run(session: Session) -> None:
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        database = Path(folder) / "app.db"
        with contextlib.closing(sqlite3.connect(database)) as connection:
            connection.executescript(SCHEMA)
        for name, query in QUERIES.items():
            for oracle in ORACLES:
                session.add(measure(session, Case(name, query.encode(), TEST), oracle, database))


def measure(session: Session, case: Case, oracle: str, database: Path) -> Result:
    """The result is valid if it shows the bug without the database."""
    tool = tools.reducer(session.jobs, "--database", str(database), oracle=ORACLES[oracle])
    with case.workspace(case.script) as workspace:
        ending = workspace.run(tool.command, session.record.cap)
        figures = workspace.root / tools.STATS
        stats = json.loads(figures.read_text()) if figures.exists() else {}
        reduced = workspace.query.read_bytes()
        workspace.keep(reduced, session.files(case.name, oracle))
    return Result(
        case=case.name,
        variant=oracle,
        status=status_of(ending, valid=case.accepts(reduced)),
        tokens_before=stats.get("tokens_before", 0),
        tokens=count_tokens(reduced) or 0,
        runs=stats.get("runs", 0),
        seconds=ending.seconds,
        stats=stats | {"database_bytes": database.stat().st_size},
    )


def table(results: Sequence[Result]) -> str:
    body = [
        [
            result.case,
            f"`{result.variant}`",
            tables.marked_tokens(result),
            f"{result.runs:,}",
            f"{result.seconds:.1f}",
            f"{result.stats.get('reducer_cpu_seconds', 0):.1f}",
            f"{result.stats.get('oracle_cpu_seconds', 0):.1f}",
        ]
        for result in results
    ]
    note = f"\n\nThe database has {results[0].stats['database_bytes'] / 1e6:.0f} MB."
    return tables.markdown(HEADER, body) + note + tables.Grid(results).legend()
