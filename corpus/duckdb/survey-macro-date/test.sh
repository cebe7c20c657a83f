#!/bin/bash
# One answer among many is no date, which a cast inside nested macros refuses.
duckdb-1.5.1 -init /dev/null -bail -cmd 'SET threads = 1; SET enable_external_access = false' \
  <"${TEST_CASE_LOCATION:-query.sql}" 2>&1 | grep -q '^Conversion Error: date field value out of range'
