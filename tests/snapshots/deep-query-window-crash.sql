-- 34 tokens, 186 candidates
CREATE TABLE t(a UNIQUE);
SELECT 1 FROM t NATURAL JOIN t WHERE a = (SELECT coalesce(rank() OVER (), a) FROM t)
