#!/bin/bash
# In 3.26.0 an FTS5 'rebuild' keeps the terms still pending in the transaction, and the index
# fails its own check. Interesting while 3.26.0 reports this error and 3.39.4 runs the script
# cleanly.
candidate=${TEST_CASE_LOCATION:-query.sql}

sqlite3-3.26.0 <"$candidate" 2>&1 >/dev/null | grep -qE 'database disk image is malformed' &&
    sqlite3-3.39.4 -bail <"$candidate" >/dev/null
