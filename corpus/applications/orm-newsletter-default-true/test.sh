#!/bin/bash
# 3.39.4 gives old rows an integer for an added TEXT column with DEFAULT true; an update then leaves the index behind.
# Interesting while the script succeeds on 3.39.4 and integrity_check then says so.
candidate=${TEST_CASE_LOCATION:-query.sql}

report=$({ cat "$candidate"; printf '\n;\n.print ==check==\nPRAGMA integrity_check;\n'; } | sqlite3-3.39.4 -bail 2>/dev/null) || exit 1
[[ $report == *==check==*"missing from index"* ]] || exit 1
