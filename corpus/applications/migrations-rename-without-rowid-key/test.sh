#!/bin/bash
# RENAME COLUMN in 3.26.0 misses an INTEGER column in the PRIMARY KEY clause of a WITHOUT ROWID table:
# "no such column: member_no".
# Interesting while 3.26.0 gives that error and 3.39.4 succeeds.
candidate=${TEST_CASE_LOCATION:-query.sql}

message=$(sqlite3-3.26.0 -bail <"$candidate" 2>&1 >/dev/null)
[[ $message == *"no such column: member_no"* ]] || exit 1
sqlite3-3.39.4 -bail <"$candidate" >/dev/null 2>&1
