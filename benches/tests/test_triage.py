from benches.triage.score import Score, score

LABELS = {"1": {"a"}, "2": {"a"}, "3": {"b"}, "4": {"a", "c"}}


def test_a_second_bug_gets_the_group_that_its_finding_has_alone() -> None:
    assert score([["4"], ["1", "2", "4"], ["3"]], LABELS) == Score(3, [], [])


def test_a_merge_misplaces_the_minority_and_loses_its_cause() -> None:
    assert score([["1", "2", "3"]], LABELS) == Score(3, ["3", "4"], ["b", "c"])
