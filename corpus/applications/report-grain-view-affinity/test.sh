#!/bin/bash
# 3.26.0 gives a computed column of a view BLOB affinity instead of none, so it is not converted when
# compared with a TEXT column.
# Interesting while both versions succeed with different rows, and agree once
# TEXT is BLOB.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control() { sed -E 's/\bTEXT\b/BLOB/gI' "$candidate" | rows "$1"; }
old=$(control sqlite3-3.26.0) || exit 1
new=$(control sqlite3-3.39.4) || exit 1
[[ $old == "$new" ]]
