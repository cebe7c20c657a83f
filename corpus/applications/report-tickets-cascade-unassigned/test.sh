#!/bin/bash
# 3.26.0 takes "x IS NOT y" to imply "x NOT NULL" and reads a partial index that lacks the row.
# Interesting while both versions succeed with different rows, and 3.26.0 agrees with 3.39.4 once
# no index is created.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control=$(sed -E 's/CREATE +INDEX/EXPLAIN QUERY PLAN &/gI' "$candidate" | rows sqlite3-3.26.0) || exit 1
[[ $control == "$new" ]]
