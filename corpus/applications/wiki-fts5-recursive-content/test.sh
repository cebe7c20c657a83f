#!/bin/bash
# 3.26.0 overflows its stack when the content of an FTS5 table leads back to that table.
# Interesting while 3.26.0 dies of SIGSEGV.
candidate=${TEST_CASE_LOCATION:-query.sql}

# A small stack overflows sooner.
ulimit -s 256
sqlite3-3.26.0 -bail <"$candidate" >/dev/null 2>&1
[[ $? == 139 ]]
