"""The report's plots, by the suite whose results they show."""

from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from benches import tables
from benches.measure import Result
from benches.suites import ablation, peers

# Colours that stay apart for colour-blind readers; the markers do the same in grey print.
STYLES = [("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^"), ("#cc79a7", "D")]
matplotlib.rcParams.update(
    {
        "font.size": 8,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "0.9",
        "svg.hashsalt": "fixed, so that equal results give equal files",
    }
)


def side_by_side(results: Sequence[Result], path: Path) -> None:
    grid = peers.grid_of(results)
    figure = figure_for(len(grid.complete))
    size, time = figure.subplots(1, 2, sharey=True)
    for rank, (tool, (colour, marker)) in enumerate(zip(grid.variants, STYLES, strict=False)):
        tokens = [result.tokens for result in grid.column(tool)]
        seconds = [result.seconds for result in grid.column(tool)]
        for axes, xs in ((size, tokens), (time, seconds)):
            axes.plot(xs, grid.complete, marker, color=colour, ms=4, label=tool, zorder=9 - rank)
    for axes, label in ((size, "Tokens left"), (time, "Seconds")):
        axes.set(xscale="log", xlabel=f"{label} (log scale)")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.tick_params(which="minor", labelbottom=False)
        axes.grid()
    size.invert_yaxis()
    figure.legend(handles=size.lines, loc="outside upper center", ncols=4, frameon=False)
    save(figure, path)


def worth_of_passes(results: Sequence[Result], path: Path) -> None:
    grid = tables.Grid(results)
    extra = {name: sum(ablation.extra_tokens(grid, name)) for name in grid.variants[1:]}
    names = sorted(extra, key=extra.__getitem__)
    figure = figure_for(len(names))
    axes = figure.subplots()
    axes.bar_label(axes.barh(names, [extra[name] for name in names], color=STYLES[0][0]), padding=2)
    axes.set_xlabel("Extra tokens left with the family switched off")
    save(figure, path)


def figure_for(rows: int) -> Figure:
    return Figure(figsize=(7, 0.9 + 0.15 * rows), layout="constrained")


def save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, metadata={"Date": None})


PLOTS: dict[str, Callable[[Sequence[Result], Path], None]] = {
    "peers": side_by_side,
    "ablation": worth_of_passes,
}
