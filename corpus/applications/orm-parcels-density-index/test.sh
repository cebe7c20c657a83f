#!/bin/bash
# 3.26.0 indexes an expression over a REAL column with the whole numbers in it still integers, so
# a division truncates. Interesting while the script runs cleanly on both versions and only 3.26.0
# then fails an integrity check in this way.
candidate=${TEST_CASE_LOCATION:-query.sql}

check() { { cat "$candidate"; printf '\n;\nPRAGMA integrity_check;\n'; } | "$1" -bail; }
old=$(check sqlite3-3.26.0) && grep -qE '^row [0-9]+ missing from index' <<<"$old" || exit 1
new=$(check sqlite3-3.39.4) && [[ ${new##*$'\n'} == ok ]]
