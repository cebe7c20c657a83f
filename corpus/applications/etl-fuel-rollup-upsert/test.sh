#!/bin/bash
# In an upsert, 3.26.0 reads a whole number in a REAL column of "excluded" as an integer, so a
# division truncates. Interesting while both versions succeed with different rows, and agree once
# REAL columns are NUMERIC and also once "excluded." is dropped.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
# Succeeds if both versions run the script, edited by sed, and `test` finds old $2 new.
compare() {
    local old new
    old=$(sed -E "$1" "$candidate" | sqlite3-3.26.0 -bail | sort) &&
        new=$(sed -E "$1" "$candidate" | sqlite3-3.39.4 -bail | sort) && test "$old" "$2" "$new"
}
compare '' != && compare 's/\breal\b/numeric/gI' = && compare 's/excluded *\.//gI' =
