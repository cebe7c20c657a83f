#!/bin/bash
# A bug of 1.5.1: the rewrite of `row_number() = 1` over a join loses count of its columns.
duckdb-1.5.1 -init /dev/null -bail -cmd 'SET threads = 1; SET enable_external_access = false' \
  <"${TEST_CASE_LOCATION:-query.sql}" 2>&1 | grep -q '^INTERNAL Error: Attempted to access index'
