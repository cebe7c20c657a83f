#!/bin/bash
# 3.26.0 crashes when the PARTITION BY of a window holds a subquery.
# Interesting while 3.26.0 dies of SIGSEGV.
candidate=${TEST_CASE_LOCATION:-query.sql}

sqlite3-3.26.0 -bail <"$candidate" >/dev/null 2>&1
[[ $? == 139 ]]
