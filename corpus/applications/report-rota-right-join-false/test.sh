#!/bin/bash
# 3.39.4 drops all rows of a RIGHT JOIN when an inner join to its left has a constant false ON term.
# Interesting while 3.39.4 returns more rows once
# no ON clause of a join is constant.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
count() { sqlite3-3.39.4 -bail | head -c 4000000 | wc -l; }
plain=$(count <"$candidate") || exit 1
control=$(sed -E '/JOIN/I s/\bON\b/ON random() IS NULL OR /gI' "$candidate" | count) || exit 1
((plain < control))
