-- 20 tokens, 165 candidates
CREATE VIRTUAL TABLE t USING rtree(b, a, c);
DELETE FROM t WHERE a NOTNULL
