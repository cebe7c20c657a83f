#!/bin/bash
# RENAME COLUMN of 3.39.4 cannot resolve a column that a view takes from a parenthesised join.
# Interesting while 3.39.4 says "error in view ...: no such column", though that view can be read
# in place of the rename.
candidate=${TEST_CASE_LOCATION:-query.sql}

message=$(sqlite3-3.39.4 -bail <"$candidate" 2>&1 >/dev/null)
pattern='error in view ([A-Za-z0-9_]+)( after rename)?: no such column'
[[ $message =~ $pattern ]] || exit 1
sed -zE "s/ALTER\s+TABLE[^;]*RENAME[^;]*/SELECT * FROM ${BASH_REMATCH[1]}/gI" "$candidate" |
  sqlite3-3.39.4 -bail >/dev/null 2>&1
