#!/bin/bash
# 3.26.0 evaluates CHECK constraints before it applies column affinity: "CHECK constraint failed".
# Interesting while 3.26.0 gives that error and 3.39.4 succeeds.
candidate=${TEST_CASE_LOCATION:-query.sql}

message=$(sqlite3-3.26.0 -bail <"$candidate" 2>&1 >/dev/null)
[[ $message == *"CHECK constraint failed"* ]] || exit 1
sqlite3-3.39.4 -bail <"$candidate" >/dev/null 2>&1
