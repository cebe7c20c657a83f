"""`make bench-triage` calls this."""

import argparse
import json
import os
import shutil
import subprocess
import tarfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benches import tables, tools
from benches.triage.score import score

DATA = Path(__file__).parent
WORK = tools.TARGET / "bench" / "triage"
FINDINGS = WORK / "findings"
ORACLE = ["--diff", "sqlite3-3.26.0", "sqlite3-3.39.4"]
RELEASES = ["3.28.0", "3.30.1", "3.32.3", "3.35.2", "3.42.0", "3.51.0", "3.53.4"]
GROUPING = ["Findings", "Causes", "Groups", "For each cause", "Placed right", "Causes lost"]
COST = ["Clock", "Triage", "Reductions alone", "Ratio", "A tenth", "Ratio"]


def timed(commands: Sequence[Sequence[str | Path]], at_once: int = 1) -> tuple[float, float]:
    """The wall time and the CPU time of the reducer with each list of arguments."""

    def run(arguments: Sequence[str | Path]) -> None:
        subprocess.run([tools.REDUCER, *arguments, *ORACLE, "--quiet"], cwd=WORK / "empty")

    def cpu() -> float:
        return os.times().children_user + os.times().children_system

    wall_before, cpu_before = time.perf_counter(), cpu()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(run, commands))
    return time.perf_counter() - wall_before, cpu() - cpu_before


def triage(folder: Path, jobs: int) -> list[str | Path]:
    releases = [f"--release=sqlite3-{release}" for release in RELEASES]
    return ["triage", folder, "--output", f"{folder}.out", f"--jobs={jobs}", *releases]


def grouping(names: Sequence[str]) -> list[str]:
    labels: dict[str, set[str]] = {}
    for name in names:
        for cause, *findings in map(str.split, (DATA / f"{name}.txt").read_text().splitlines()):
            for finding in findings:
                labels.setdefault(f"{name}/{finding}.sql", set()).add(cause)
    bugs = json.loads(Path(f"{FINDINGS}.out/index.json").read_text())["bugs"]
    groups = [[os.path.relpath(path, FINDINGS) for path in bug["findings"]] for bug in bugs]
    result = score(groups, labels)
    print(f"Misplaced: {result.misplaced}\nLost: {result.lost}")
    each, right = len(bugs) / result.causes, 1 - len(result.misplaced) / len(labels)
    counts = [len(labels), result.causes, len(bugs)]
    return [*map(str, counts), f"{each:.2f}", f"{right:.1%}", str(len(result.lost))]


def cost(jobs: int, whole: tuple[float, float]) -> list[list[str]]:
    findings = sorted(FINDINGS.glob("*/*.sql"))
    alone = timed([["--query", it, "--output", os.devnull, "--jobs=1"] for it in findings], jobs)
    tenths = [WORK / f"tenth-{tenth}" for tenth in range(10)]
    for position, finding in enumerate(findings):
        tenths[position % 10].mkdir(exist_ok=True)
        shutil.copy(finding, tenths[position % 10] / f"{position}.sql")
    parts = timed([triage(tenth, jobs) for tenth in tenths])
    return [
        [clock, f"{t:.1f} s", f"{a:.1f} s", f"{t / a:.2f}", f"{p / 10:.1f} s", f"{10 * t / p:.1f}"]
        for clock, t, a, p in zip(["wall", "CPU"], whole, alone, parts, strict=True)
    ]


def main() -> None:
    known = sorted(labels.stem for labels in DATA.glob("*.txt"))
    parser = argparse.ArgumentParser(prog="python -m benches.triage")
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    names = arguments.sets or known

    shutil.rmtree(WORK, ignore_errors=True)
    (WORK / "empty").mkdir(parents=True)
    for name in names:
        with tarfile.open(DATA / f"{name}.tar.xz") as archive:
            archive.extractall(FINDINGS / name, filter="data")
    whole = timed([triage(FINDINGS, arguments.jobs)])
    print(f"\n{tables.markdown(GROUPING, [grouping(names)])}", flush=True)
    print(f"\n{tables.markdown(COST, cost(arguments.jobs, whole))}")
    print(f"\nIndex and reports: {os.path.relpath(FINDINGS)}.out")


if __name__ == "__main__":
    main()
