-- 20 tokens, 157 candidates
CREATE VIRTUAL TABLE t USING rtree(a, b, c);
DELETE FROM t WHERE b NOTNULL
