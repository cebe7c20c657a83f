#!/bin/bash
# REPLACE in 3.26.0 does not check uniqueness again after a delete trigger has refilled the slot.
# Interesting while 3.26.0 runs the script cleanly and ends with a broken index, and 3.39.4
# reports the conflict and stays sound.
candidate=${TEST_CASE_LOCATION:-query.sql}

check() { { cat "$candidate"; printf '\n;\nPRAGMA integrity_check;\n'; } | "$@"; }
old=$(check sqlite3-3.26.0 -bail) && grep -qE '^(non-unique entry in|row [0-9]+ missing from) index' <<<"$old" || exit 1
new=$(check sqlite3-3.39.4 2>&1)
[[ $new == *'UNIQUE constraint failed'* ]] && grep -qx ok <<<"$new"
