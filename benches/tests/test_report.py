import pytest

from benches.measure import Result
from benches.record import Record
from benches.report.__main__ import refresh

ABSENT = "<!-- results: jobs/absent -->\nkept\n<!-- end -->\n"
REPORT = f"Before\n<!-- results: peers/set -->\nstale\n<!-- end -->\nBetween\n{ABSENT}"


def test_fills_blocks_that_have_results_and_nothing_else(tmp_path):
    results = [
        Result("case", "Picire", "capped", 900, 77, seconds=5),
        Result("case", "reducer", "ok", 900, 11, seconds=0.5),
    ]
    Record("peers", jobs=2, cap=5, results=results).save(tmp_path / "peers/set")

    text = refresh(REPORT, tmp_path, tmp_path)

    assert text.startswith("Before\n") and text.endswith(f"Between\n{ABSENT}")
    assert "stale" not in text and "77† (5.0 s)" in text and "10.00×" in text
    assert (tmp_path / "peers-set.svg").exists()
    assert refresh(text, tmp_path, tmp_path) == text


def test_an_unclosed_block_is_refused_before_prose_is_lost(tmp_path):
    with pytest.raises(SystemExit):
        refresh(f"<!-- results: peers/set -->\nProse\n{ABSENT}", tmp_path, tmp_path)
