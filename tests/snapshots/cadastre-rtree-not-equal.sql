-- 20 tokens, 75 candidates
CREATE VIRTUAL TABLE t USING rtree(b, a, c);
DELETE FROM t WHERE c NOTNULL
