#!/bin/bash
# 3.39.4 drops the DISTINCT of an EXISTS subquery even when it has an OFFSET.
# Interesting while the rows of 3.39.4 change once
# the subquery is wrapped in SELECT * FROM (...).
candidate=${TEST_CASE_LOCATION:-query.sql}

set -o pipefail
rows() { "$@" -bail -nullvalue NULL | head -c 4000000 | sort; }
plain=$(rows sqlite3-3.39.4 <"$candidate") || exit 1
control=$(sed -zE 's/EXISTS\s*\(([^;]*OFFSET\s+[0-9]+)\s*\)/EXISTS(SELECT * FROM (\1))/gI' "$candidate" | rows sqlite3-3.39.4) || exit 1
[[ $plain != "$control" ]]
