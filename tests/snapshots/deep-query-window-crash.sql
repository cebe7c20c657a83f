-- 31 tokens, 99 candidates
CREATE TABLE t(a UNIQUE);
SELECT 1 FROM t NATURAL JOIN t WHERE a = (SELECT rank() OVER () + a FROM t)
