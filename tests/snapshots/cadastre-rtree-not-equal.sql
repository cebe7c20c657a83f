-- 20 tokens, 78 candidates
CREATE VIRTUAL TABLE t USING rtree(a, b, c);
DELETE FROM t WHERE c NOTNULL
