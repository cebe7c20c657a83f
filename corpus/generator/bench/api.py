"""Compares sqlgen's three strategies with Schemathesis, by the calls that the servers saw."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from servers import Api, geo_api, travel_api

TOOLS = ["random", "knowledge", "learning", "Schemathesis"]


@dataclass
class Result:
    calls: int
    valid: int
    distinct: int

    def __str__(self) -> str:
        return f"{self.valid / self.calls:.1%} ({self.distinct:,})" if self.calls else "no calls"


def total(results: Iterable[Result]) -> Result:
    counts = [(result.calls, result.valid, result.distinct) for result in results]
    return Result(*map(sum, zip(*counts, strict=True)))


def command(tool: str, url: str, options: argparse.Namespace) -> list[str]:
    common = ["api.json", "--url", url, "--seed", str(options.seed)]
    if tool != "Schemathesis":
        own = f"--strategy {tool} --calls {options.calls} --rate 100000"
        return [str(options.sqlgen.resolve()), "api", *common, *own.split()]
    # The settings under which it aims at valid calls only, and stops for nothing.
    own = f"""--mode positive --phases examples,fuzzing --max-examples {options.calls}
              --checks not_a_server_error --continue-on-failure --no-shrink --max-redirects 0
              --suppress-health-check all --generation-database none"""
    return [str(Path(sys.executable).with_name("schemathesis")), "run", *common, *own.split()]


def measure(api: Api, tool: str, folder: Path, options: argparse.Namespace) -> dict[str, Result]:
    (folder / "api.json").write_text(json.dumps(api.description))
    api.calls.clear()
    with api.serve() as url:
        run = subprocess.run(
            command(tool, url, options), cwd=folder, capture_output=True, text=True
        )
    # Schemathesis also exits with 1 when it has found a server error.
    if not api.calls or (run.returncode != 0 and tool != "Schemathesis"):
        sys.exit(f"{tool} failed:\n{run.stdout}{run.stderr}")
    results = {}
    for path in api.description["paths"]:
        pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", path))
        calls = [call for call in api.calls if pattern.fullmatch(call[0])][: options.calls]
        valid = [call[:2] for call in calls if 200 <= call[2] < 300]
        results[path] = Result(len(calls), len(valid), len(set(valid)))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sqlgen", type=Path)
    parser.add_argument("--calls", type=int, default=1000, help="for each operation and tool")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    def row(name: str, cells: Iterable[object]) -> None:
        print("|", " | ".join([name, *map(str, cells)]), "|", flush=True)

    print("Valid calls, and in brackets the number of distinct ones\n")
    row("Operation", [tool.capitalize() for tool in TOOLS])
    row(":--", ["--:"] * len(TOOLS))
    totals = []
    with tempfile.TemporaryDirectory() as name:
        for title, api in [("Travel", travel_api()), ("pygeoapi", geo_api(Path(name)))]:
            columns = [measure(api, tool, Path(name), options) for tool in TOOLS]
            for path in api.description["paths"]:
                row(f"`{path}`", [column[path] for column in columns])
            totals.append([total(column.values()) for column in columns])
            row(f"**{title}**", totals[-1])
    overall = [total(column) for column in zip(*totals, strict=True)]
    row("**All**", overall)
    row("Calls made", [f"{result.calls:,}" for result in overall])


if __name__ == "__main__":
    main()
