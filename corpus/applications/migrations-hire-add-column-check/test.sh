#!/bin/bash
# ADD COLUMN of 3.26.0 does not test the new CHECK constraint against existing rows.
# Interesting while the script succeeds on 3.26.0 and integrity_check then says so,
# and 3.39.4 refuses the script.
candidate=${TEST_CASE_LOCATION:-query.sql}

report=$({ cat "$candidate"; printf '\n;\n.print ==check==\nPRAGMA integrity_check;\n'; } | sqlite3-3.26.0 -bail 2>/dev/null) || exit 1
[[ $report == *==check==*"CHECK constraint failed"* ]] || exit 1
message=$(sqlite3-3.39.4 -bail <"$candidate" 2>&1 >/dev/null)
[[ $message == *"CHECK constraint failed"* ]]
