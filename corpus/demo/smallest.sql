CREATE TABLE t AS SELECT 1;
CREATE INDEX i ON t('A' LIKE 'a');
PRAGMA case_sensitive_like=1
