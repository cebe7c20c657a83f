#!/bin/bash
# 3.39.4 lets a generated column of a STRICT table hold a value of the wrong type.
# Interesting while the script succeeds on 3.39.4 and integrity_check then says so.
candidate=${TEST_CASE_LOCATION:-query.sql}

report=$({ cat "$candidate"; printf '\n;\n.print ==check==\nPRAGMA integrity_check;\n'; } | sqlite3-3.39.4 -bail 2>/dev/null) || exit 1
[[ $report == *==check==*non-*" value in "* ]] || exit 1
