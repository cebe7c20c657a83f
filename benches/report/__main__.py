"""`python -m benches.report FILE PLOTS`: fills FILE's marked blocks, and draws their plots."""

import re
import sys
from pathlib import Path

from benches import record
from benches.record import Record
from benches.report.plots import PLOTS
from benches.suites import SUITES

BLOCK = re.compile(r"(<!-- results: (\S+) -->\n)(?:(?!<!-- results: ).)*?<!-- end -->", re.DOTALL)


def refresh(text: str, results: Path, plots: Path) -> str:
    """A block with no saved results stays as it is, so one benchmark can be repeated alone."""
    if len(BLOCK.findall(text)) != text.count("<!-- results: "):
        raise SystemExit("each <!-- results: NAME --> needs a line of its own and an <!-- end -->")

    def fill(block: re.Match[str]) -> str:
        opening, name = block[1], block[2]
        saved = Record.load(results / name)
        if saved is None:
            print(f"{name}: left as it is; no results in {results / name}", file=sys.stderr)
            return block[0]
        print(f"{name}: updated")
        if draw := PLOTS.get(saved.suite):
            draw(saved.results, plots / f"{name.replace('/', '-')}.svg")
        table = SUITES[saved.suite].table(saved.results)
        return f"{opening}\n{table}\n\n{method(saved, name)}\n\n<!-- end -->"

    return BLOCK.sub(fill, text)


def method(saved: Record, name: str) -> str:
    target = "bench" if saved.suite == "cases" else f"bench-{saved.suite}"
    cap = f" CAP={saved.cap:g}" if any(r.status == "capped" for r in saved.results) else ""
    corpus = f" CORPUS={Path(name).name}" if "/" in name else ""
    command = f"make {target}{corpus} JOBS={saved.jobs}{cap}"
    return f"*`{command}` at commit {saved.commit}; {saved.machine}.*"


if __name__ == "__main__":
    report = Path(sys.argv[1])
    report.write_text(refresh(report.read_text("utf-8"), record.ROOT, Path(sys.argv[2])), "utf-8")
