#!/bin/bash
# In 3.26.0 a CTE of the outer query replaces the table of that name inside a view.
# Interesting while both versions succeed with different rows, and agree once
# the views are tables.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control() { sed -E 's/\bCREATE\s+VIEW\b/CREATE TABLE/gI' "$candidate" | rows "$1"; }
old=$(control sqlite3-3.26.0) || exit 1
new=$(control sqlite3-3.39.4) || exit 1
[[ $old == "$new" ]]
