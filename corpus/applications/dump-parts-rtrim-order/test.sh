#!/bin/bash
# RTRIM of 3.26.0 compares trailing spaces with control characters instead of dropping them.
# Interesting while both versions succeed with different rows, and agree once
# RTRIM is BINARY.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control() { sed -E 's/\bRTRIM\b/BINARY/gI' "$candidate" | rows "$1"; }
old=$(control sqlite3-3.26.0) || exit 1
new=$(control sqlite3-3.39.4) || exit 1
[[ $old == "$new" ]]
