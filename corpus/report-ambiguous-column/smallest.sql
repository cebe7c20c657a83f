CREATE TABLE t(status);
SELECT status FROM t, t
