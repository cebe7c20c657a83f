"""Fills each schema, loads the rows under enforced foreign keys, and prints the speed."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path


def children_cpu_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


def main(sqlgen: str, rows: str, *schemas: str) -> None:
    print("| Schema | Tables | Rows loaded | Rows a second of CPU time |\n|:--|--:|--:|--:|")
    for schema in map(Path, schemas):
        start = children_cpu_time()
        inserts = subprocess.check_output(
            [sqlgen, "fill", schema, "--rows", rows], encoding="utf-8"
        )
        seconds = children_cpu_time() - start
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(schema.read_text("utf-8"))
            database.executescript(f"PRAGMA foreign_keys = ON; {inserts}")
        tables = [line.split()[2] for line in inserts.split("\n") if line.startswith("INSERT")]
        speed = round(len(tables) / seconds, -3)
        print(
            f"| {schema.stem} | {len(set(tables))} | {len(tables):,} | {speed:,.0f} |", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
