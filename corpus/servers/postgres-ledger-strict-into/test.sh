#!/bin/bash
# A trigger expects one rate for a day, and one currency has two.
db=reduce_${EPOCHSECONDS}_$$
# A run that was killed left its database behind.
psql -Xq postgres &>/dev/null <<SQL
SELECT format('DROP DATABASE %I', datname) FROM pg_database
WHERE substring(datname FROM '^reduce_(\d+)_\d+$')::bigint < $EPOCHSECONDS - 60 \gexec
CREATE DATABASE $db;
SQL
# With this setting, the server ends a query whose client is gone.
output=$(PGOPTIONS='-c client_connection_check_interval=200' \
  psql -X -v ON_ERROR_STOP=1 -f "${TEST_CASE_LOCATION:-query.sql}" "$db" 2>&1 >/dev/null)
psql -Xq postgres -c "DROP DATABASE $db (FORCE)"
grep -q 'ERROR:  query returned more than one row' <<<"$output"
