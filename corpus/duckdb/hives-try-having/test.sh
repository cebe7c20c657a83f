#!/bin/bash
# A bug of 1.5.1: TRY() in a subquery of HAVING cannot see a grouped column of the outer query.
duckdb-1.5.1 -init /dev/null -bail -cmd 'SET threads = 1; SET enable_external_access = false' \
  <"${TEST_CASE_LOCATION:-query.sql}" 2>&1 | grep -q '^INTERNAL Error: Failed to bind column reference'
