#!/bin/bash
# matchinfo() crashes 3.26.0 on a row that matches an OR but not the NEAR beside it. Interesting
# while 3.26.0 dies of a segmentation fault and 3.39.4 runs the script cleanly.
candidate=${TEST_CASE_LOCATION:-query.sql}

{ sqlite3-3.26.0 <"$candidate"; } >/dev/null 2>&1
[[ $? == 139 ]] && sqlite3-3.39.4 -bail <"$candidate" >/dev/null
