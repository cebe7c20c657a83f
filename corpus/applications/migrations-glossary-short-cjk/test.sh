#!/bin/bash
# The trigram index of 3.39.4 finds nothing for a LIKE pattern of under three characters but three or more bytes.
# Interesting while 3.39.4 returns more rows once
# NOT NOT hides the first WHERE term from the planner.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
count() { sqlite3-3.39.4 -bail | head -c 4000000 | wc -l; }
plain=$(count <"$candidate") || exit 1
control=$(sed -E 's/\bWHERE\b/WHERE NOT NOT /gI' "$candidate" | count) || exit 1
((plain < control))
