"""Groups against labels."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    causes: int
    misplaced: list[str]
    """The findings that are in no group, or in any group of a cause that they do not hold."""
    lost: list[str]
    """The causes that have no group."""


def score(groups: Sequence[Sequence[str]], labels: Mapping[str, set[str]]) -> Score:
    """A group's cause is the one that most of its findings hold; in a tie, one without a group."""
    grouped: set[str] = set()
    misplaced = set(labels).difference(*groups)
    votes = [Counter(cause for finding in group for cause in labels[finding]) for group in groups]
    for group, count in sorted(zip(groups, votes, strict=True), key=lambda pair: tied(pair[1])):
        cause = max(sorted(count), key=lambda cause: (count[cause], cause not in grouped))
        grouped.add(cause)
        misplaced.update(finding for finding in group if cause not in labels[finding])
    causes = set().union(*labels.values())
    return Score(len(causes), sorted(misplaced), sorted(causes - grouped))


def tied(count: Counter[str]) -> int:
    return list(count.values()).count(max(count.values()))
