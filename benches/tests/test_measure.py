"""The harness must judge a tool truly, whatever the tool does."""

from pathlib import Path

import psutil
import pytest

from benches import cases
from benches.cases import Case
from benches.measure import Result, measure
from benches.suites import cases as cases_suite
from benches.tools import Tool

SCRIPT = b"SELECT 1;\nSELECT needle;\n"
ORACLE = b'grep -q needle "${TEST_CASE_LOCATION:-query.sql}"\n'


def measured(shell: str, keep: Path, cap: float = 60, script: bytes = SCRIPT) -> Result:
    return measure(Case("case", script, ORACLE), "tool", Tool(["bash", "-c", shell]), cap, keep)


def test_counts_tokens_and_runs_and_keeps_the_result(tmp_path):
    result = measured("./test.sh; echo SELECT needle >query.sql; ./test.sh; ./test.sh", tmp_path)
    assert (result.status, result.tokens_before, result.tokens, result.runs) == ("ok", 6, 2, 3)
    assert (tmp_path / "reduced.sql").read_bytes() == b"SELECT needle\n"


def test_the_oracle_takes_a_candidate_as_its_argument(tmp_path):
    assert measured("echo SELECT 1 >other.sql; ! ./test.sh other.sql", tmp_path).status == "ok"


@pytest.mark.parametrize("text", ["SELECT 1", "SELECT 'needle"])
def test_a_lost_bug_or_uncountable_result_scores_as_the_original(tmp_path, text):
    result = measured(f'echo "{text}" >query.sql', tmp_path)
    assert (result.status, result.tokens) == ("invalid", 6)


def test_an_error_exit_is_a_failure(tmp_path):
    assert measured("exit 2", tmp_path).status == "failed"


def test_the_cap_keeps_the_best_result_and_leaves_no_process(tmp_path):
    escape = f"set -m; (sleep 600 & echo $! >{tmp_path}/pid) & wait"
    result = measured(f"echo SELECT needle >query.sql; {escape}; exec sleep 600", tmp_path, cap=2)
    assert (result.status, result.tokens) == ("capped", 2)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def test_totals_leave_out_a_case_that_does_not_reproduce(tmp_path):
    results = [
        measured("echo SELECT needle >query.sql", tmp_path),
        measured("true", tmp_path, script=b"SELECT 1;"),
    ]
    table = cases_suite.table(results)
    total = next(line for line in table.splitlines() if "Total" in line).split("|")
    assert "not reproducible" in table
    assert [cell.strip() for cell in total[2:6]] == ["6", "2", "–", "66.7%"]


def test_every_corpus_case_and_its_smallest_form_reproduce():
    for case in cases.load(Path(__file__).parents[2] / "corpus"):
        assert case.accepts(case.script), case.name
        assert case.smallest is None or case.accepts(case.smallest), case.name
