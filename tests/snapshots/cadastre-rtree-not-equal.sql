-- 20 tokens, 88 candidates
CREATE VIRTUAL TABLE t USING rtree(b, a, c);
DELETE FROM t WHERE a NOTNULL
