#!/bin/bash
# A rowid seek of 3.26.0 takes the largest integer for equal to a real bound of 2^63.
# Interesting while both versions succeed with different rows, and agree once
# NOT NOT hides the first WHERE term from the planner.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control() { sed -E 's/\bWHERE\b/WHERE NOT NOT /gI' "$candidate" | rows "$1"; }
old=$(control sqlite3-3.26.0) || exit 1
new=$(control sqlite3-3.39.4) || exit 1
[[ $old == "$new" ]]
