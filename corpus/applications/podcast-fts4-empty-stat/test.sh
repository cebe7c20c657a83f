#!/bin/bash
# matchinfo of 3.26.0 reads through a null pointer when the totals record of an FTS4 table is empty.
# Interesting while 3.26.0 dies of SIGSEGV.
candidate=${TEST_CASE_LOCATION:-query.sql}

sqlite3-3.26.0 -bail <"$candidate" >/dev/null 2>&1
[[ $? == 139 ]]
