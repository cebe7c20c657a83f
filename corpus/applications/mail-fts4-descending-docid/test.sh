#!/bin/bash
# 3.26.0 calls a sound FTS4 order=DESC index malformed when docids of zero and below share a term.
# Interesting while 3.26.0 gives that error and 3.39.4 succeeds.
candidate=${TEST_CASE_LOCATION:-query.sql}

message=$(sqlite3-3.26.0 -bail <"$candidate" 2>&1 >/dev/null)
[[ $message == *"database disk image is malformed"* ]] || exit 1
sqlite3-3.39.4 -bail <"$candidate" >/dev/null 2>&1
