#!/bin/bash
# As a window function, json_group_array of 3.26.0 quotes JSON arguments as strings.
# Interesting while both versions succeed with different rows, and agree once
# json_group_array is count.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
old=$(rows sqlite3-3.26.0 <"$candidate") || exit 1
new=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
[[ $old != "$new" ]] || exit 1
control() { sed -E 's/json_group_array/count/gI' "$candidate" | rows "$1"; }
old=$(control sqlite3-3.26.0) || exit 1
new=$(control sqlite3-3.39.4) || exit 1
[[ $old == "$new" ]]
