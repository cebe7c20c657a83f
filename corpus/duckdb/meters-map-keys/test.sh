#!/bin/bash
# Two readings of one meter fall on the same day, so the map that is built from them has a key twice.
duckdb-1.5.1 -init /dev/null -bail -cmd 'SET threads = 1; SET enable_external_access = false' \
  <"${TEST_CASE_LOCATION:-query.sql}" 2>&1 | grep -q 'Map keys must be unique'
