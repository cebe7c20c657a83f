#!/bin/bash
# 3.26.0 overflows its stack when a trigger on a shadow table of FTS5 writes to the FTS5 table.
# Interesting while 3.26.0 dies of SIGSEGV.
candidate=${TEST_CASE_LOCATION:-query.sql}

sqlite3-3.26.0 -bail <"$candidate" >/dev/null 2>&1
[[ $? == 139 ]]
