#!/bin/bash
# 3.26.0 stores NULL in a NOT NULL column when REPLACE falls back on a default of NULL.
# Interesting while integrity_check finds the NULL on 3.26.0 and not on 3.39.4, which refuses the row.
candidate=${TEST_CASE_LOCATION:-query.sql}

check() { { cat "$candidate"; printf '\n;PRAGMA integrity_check;\n'; } | "$1" 2>/dev/null | grep -c '^NULL value in '; }
[[ $(check sqlite3-3.26.0) != 0 && $(check sqlite3-3.39.4) == 0 ]]
