#!/bin/bash
# Two tables of different ages have different collations, which a join deep in a report compares.
db=reduce_${EPOCHSECONDS}_$$
client() { mysql --no-defaults -u root "$@"; }
# If this run is killed or takes 5 seconds, the server itself ends its query and drops its database.
client --delimiter // <<SQL || exit 1
CREATE DATABASE $db //
CREATE EVENT $db.deadline ON SCHEDULE AT now() + INTERVAL 5 SECOND DO BEGIN
  DECLARE run BIGINT DEFAULT (SELECT min(id) FROM performance_schema.processlist
    WHERE db = '$db' AND id <> connection_id());
  IF run THEN KILL run; END IF;
  DROP DATABASE $db;
END //
SQL
output=$(client "$db" <"${TEST_CASE_LOCATION:-query.sql}" 2>&1 >/dev/null)
client -e "DROP DATABASE IF EXISTS $db"
grep -q '^ERROR 1267 ' <<<"$output"
