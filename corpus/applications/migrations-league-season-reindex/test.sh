#!/bin/bash
# In 3.26.0 REINDEX sorts the UNIQUE index of a WITHOUT ROWID table with a descending key the
# wrong way. Interesting while the script runs cleanly on both versions and only 3.26.0 then fails
# an integrity check in this way.
candidate=${TEST_CASE_LOCATION:-query.sql}

check() { { cat "$candidate"; printf '\n;\nPRAGMA integrity_check;\n'; } | "$1" -bail; }
old=$(check sqlite3-3.26.0) && grep -qE '^row [0-9]+ missing from index sqlite_autoindex' <<<"$old" || exit 1
new=$(check sqlite3-3.39.4) && [[ ${new##*$'\n'} == ok ]]
