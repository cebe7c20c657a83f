#!/bin/bash
# 3.26.0 overflows an integer in printf when %g has a huge precision (CVE-2020-13434).
# Interesting while 3.26.0 dies of SIGSEGV.
candidate=${TEST_CASE_LOCATION:-query.sql}

sqlite3-3.26.0 -bail <"$candidate" >/dev/null 2>&1
[[ $? == 139 ]]
