#!/bin/bash
# 3.26.0 gives NULL for a constant column of a LEFT JOINed subquery under DISTINCT with ORDER BY.
# Interesting while both versions succeed with different rows, and agree once
# DISTINCT is ALL.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control() { sed -E 's/\bDISTINCT\b/ALL/gI' "$candidate" | rows "$1"; }
old=$(control sqlite3-3.26.0) || exit 1
new=$(control sqlite3-3.39.4) || exit 1
[[ $old == "$new" ]]
