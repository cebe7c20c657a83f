#!/bin/bash
# A subquery in the WHERE of an UPDATE of 3.39.4 sees rows that the same statement has changed (one-pass).
# Interesting while the rows of 3.39.4 change once
# OR REPLACE turns one-pass off.
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
plain=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
control=$(sed -zE 's/\bUPDATE(\s+\S+\s+SET)\b/UPDATE OR REPLACE\1/gI' "$candidate" | rows sqlite3-3.39.4) || exit 1
[[ $plain != "$control" ]]
