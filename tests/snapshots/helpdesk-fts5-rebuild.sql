-- 27 tokens, 124 candidates
CREATE VIRTUAL TABLE t USING fts5(a, content =);
INSERT INTO t SELECT 1;
INSERT INTO t(t) SELECT 'integrity-check'
