"""Markdown tables, which serve the terminal and the report alike."""

from collections.abc import Callable, Iterable, Sequence

from tabulate import tabulate

from benches.cases import by_number
from benches.measure import Result

MISSING = "–"
MARKS = {"capped": "†", "failed": "‡", "invalid": "§"}
LEGEND = {
    "capped": "stopped at the cap; the best result saved counts, or else the original",
    "failed": "ended with an error",
    "invalid": "the result fails its oracle or cannot be tokenized, and counts as the original",
}


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    align = ["left"] + ["right"] * (len(header) - 1)
    body = [[*row, *[""] * (len(header) - len(row))] for row in rows] or [[MISSING] * len(header)]
    return tabulate(body, header, tablefmt="pipe", colalign=align, disable_numparse=True)


class Grid:
    """Results by case and variant. Totals cover the cases that every variant reproduced."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.cells = {(r.case, r.variant): r for r in results if r.reproducible}
        self.cases = sorted({case for case, _ in self.cells}, key=by_number)
        self.variants = list(dict.fromkeys(variant for _, variant in self.cells))
        self.complete = [
            case for case in self.cases if all((case, v) in self.cells for v in self.variants)
        ]

    def column(self, variant: str) -> list[Result]:
        return [self.cells[case, variant] for case in self.complete]

    def row(self, case: str) -> list[Result]:
        return [self.cells[case, v] for v in self.variants if (case, v) in self.cells]

    def show(self, case: str, cell: Callable[[Result], str]) -> list[str]:
        return [
            cell(self.cells[case, v]) if (case, v) in self.cells else MISSING for v in self.variants
        ]

    def totals(self, summary: Callable[[Sequence[Result]], str]) -> list[str]:
        return [summary(self.column(variant)) for variant in self.variants]

    def legend(self) -> str:
        present = {result.status for result in self.cells.values()}
        notes = [f"{MARKS[status]} {LEGEND[status]}." for status in MARKS if status in present]
        return "\n\n" + " ".join(notes) if notes else ""


def marked_tokens(result: Result) -> str:
    return f"{result.tokens:,}{MARKS.get(result.status, '')}"


def tokens(results: Sequence[Result]) -> str:
    return f"{sum(result.tokens for result in results):,}"


def runs(results: Sequence[Result]) -> str:
    return f"{sum(result.runs for result in results):,}"


def seconds(results: Sequence[Result]) -> str:
    return f"{total_seconds(results):,.2f}"


def total_seconds(results: Sequence[Result]) -> float:
    return sum(result.seconds for result in results)


def ratio(numerator: float, denominator: float) -> str:
    return f"{numerator / denominator:,.2f}×" if denominator else MISSING


def percent(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else MISSING


def summary(results: Sequence[Result]) -> list[str]:
    """Total tokens, with the marks of the results in it, then oracle runs and seconds."""
    marks = "".join(mark for status, mark in MARKS.items() if status in {r.status for r in results})
    return [tokens(results) + marks, runs(results), seconds(results)]
