#!/bin/bash
# RENAME COLUMN in 3.26.0 misses the ORDER BY of a compound view: "after rename: ... ORDER BY term does
# not match".
# Interesting while 3.26.0 gives that error and 3.39.4 succeeds.
candidate=${TEST_CASE_LOCATION:-query.sql}

message=$(sqlite3-3.26.0 -bail <"$candidate" 2>&1 >/dev/null)
[[ $message == *"ORDER BY term does not match any column"* ]] || exit 1
sqlite3-3.39.4 -bail <"$candidate" >/dev/null 2>&1
