#!/bin/bash
# Deleting rows that an external-content FTS5 table never indexed: 3.39.4 says "malformed" (intended), 3.26.0 goes on.
# Interesting while 3.39.4 gives that error and 3.26.0 succeeds.
candidate=${TEST_CASE_LOCATION:-query.sql}

message=$(sqlite3-3.39.4 -bail <"$candidate" 2>&1 >/dev/null)
[[ $message == *"database disk image is malformed"* ]] || exit 1
sqlite3-3.26.0 -bail <"$candidate" >/dev/null 2>&1
